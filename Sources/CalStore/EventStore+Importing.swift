import CalEvents
import CalICS
import CalSupport

extension EventStore {
    /// Merges files into the store, all or nothing. An older version never replaces a newer one.
    ///
    /// In a task that is cancelled, it stops and changes nothing. No other synchronous call does that.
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
    ) throws -> ImportReport {
        try Cancellation.withCancellation(
            { Task.isCancelled }, during: { try runImport(of: inputs, options, progress) })
    }

    /// ``importEvents(from:options:progress:)``, off the caller's actor. A cancelled import changes nothing.
    ///
    /// ```swift
    /// let inputs = try await ICSInput.loadInBackground(contentsOf: url)
    /// let report = try await store.importEventsInBackground(from: inputs) { done, total in print(done, total) }
    /// ```
    ///
    /// `progress` is called on the import's thread.
    @discardableResult
    public func importEventsInBackground(
        from inputs: [ICSInput], options: ImportOptions = ImportOptions(),
        progress: @escaping @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in }
    ) async throws -> ImportReport {
        try await inBackground { try $0.importEvents(from: inputs, options: options, progress: progress) }
    }

    private func runImport(of inputs: [ICSInput], _ options: ImportOptions, _ progress: (Int, Int) -> Void) throws
        -> ImportReport
    {
        var options = options
        options.calendar = try options.calendar?.validCalendarName(inStore: file.path)
        let batch = try ImportBatch(inputs, options: options, zones: zones, now: clock())

        func merge(into transaction: inout Transaction) throws -> ImportReport {
            var batch = batch
            batch.resolveCalendars(
                chosen: options.calendar.map(transaction.snapshot.calendarName(meantBy:)),
                forInvitations: try transaction.defaultCalendar(for: .event, preferring: options.invitationCalendar))

            var report = try transaction.connection.withCache(forInserting: batch.componentCount) {
                try Importer.run(batch, into: &transaction, progress: progress)
            }
            report.localCalendars = try transaction.snapshot.localCalendars(among: report.calendars)

            // An import that has only taken later stamps is no step to undo.
            let isAllUnchanged = report.added + report.updated + report.stale + report.removed == 0
            if isAllUnchanged, !transaction.hasChangedACalendar {
                transaction.origin = .stamps
            }
            return report
        }

        if options.isDryRun {
            return try dryRun(.import, merge) ?? batch.dryRun(progress: progress)
        }
        let source = inputs.count == 1 ? inputs[0].name : inputs.count.counted("file")
        return try change(.import, label: "the import of \(source)", merge)
    }
}
