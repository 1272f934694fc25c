import CalICS
import CalSupport

extension EventStore {
    /// Merges files into the store, all or nothing. An older version never replaces a newer one.
    ///
    /// In a task that is cancelled, it stops and changes nothing. No other synchronous call heeds its task.
    ///
    /// - Parameters:
    ///   - inputs: The files.
    ///   - options: Where the events go, and how.
    ///   - progress: Gets the number of components done, and their total.
    /// - Returns: What became of the components, and what is wrong in the files.
    /// - Throws: `ICSError` if a file cannot be used at all, ``StoreError``, and `CancellationError`.
    @discardableResult
    public func importEvents(
        from inputs: [ICSInput], options: ImportOptions = ImportOptions(), progress: (Int, Int) -> Void = { _, _ in }
    )
        throws -> ImportReport
    {
        try Cancellation.withCancellation(
            { Task.isCancelled }, during: { try runImport(of: inputs, options, progress) })
    }

    private func runImport(of inputs: [ICSInput], _ options: ImportOptions, _ progress: (Int, Int) -> Void) throws
        -> ImportReport
    {
        var options = options
        options.calendar = try options.calendar.map(validName)
        let batch = try ImportBatch(inputs, options: options, zones: zones, now: clock())
        func merge(into change: inout Transaction) throws -> ImportReport {
            let report = try change.connection.withCache(forInserting: batch.componentCount) {
                try Importer.run(batch, into: &change, progress: progress)
            }
            let isAllUnchanged = report.added + report.updated + report.stale + report.removed == 0
            if isAllUnchanged, !change.hasChangedACalendar {
                change.origin = .stamps
            }
            return report
        }

        guard options.isDryRun else { return try change(.import, label: Self.label(ofImportFrom: inputs), merge) }
        var nowhere = NoStorage()
        return try dryRun(.import, merge) ?? Importer.run(batch, into: &nowhere, progress: progress)
    }

    private static func label(ofImportFrom inputs: [ICSInput]) -> String {
        guard inputs.count == 1 else { return "the import of \(inputs.count.counted("file"))" }
        return "the import of \(inputs[0].name)"
    }
}
