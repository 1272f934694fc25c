import CalEvents
import CalICS
import CalSupport

extension EventStore {
    /// Merges files into the store, all or nothing. An older version never replaces a newer one.
    ///
    /// - Parameters:
    ///   - inputs: The files.
    ///   - options: Where the events go, and how.
    ///   - progress: Gets the number of components done, and their total.
    /// - Returns: What became of the components, and what is wrong in the files.
    /// - Throws: `ICSError` if a file cannot be used at all, and ``StoreError``.
    @discardableResult
    public func importEvents(
        from inputs: [ICSInput], options: ImportOptions = ImportOptions(), progress: (Int, Int) -> Void = { _, _ in }
    )
        throws -> ImportReport
    {
        var options = options
        options.calendar = try options.calendar.map(validName)
        let batch = try ImportBatch(inputs, options: options, zones: zones)
        guard options.isDryRun else {
            let label = "the import of \(inputs.count == 1 ? inputs[0].name : inputs.count.counted("file"))"
            return try change(label) { try Importer.run(batch, into: &$0, progress: progress) }
        }
        var nowhere = NoStorage()
        return try read { snapshot in
            var trial = try Change(snapshot, isDryRun: true)
            return try Importer.run(batch, into: &trial, progress: progress)
        } ?? Importer.run(batch, into: &nowhere, progress: progress)
    }

    /// Gives a calendar another name. Its events keep their IDs.
    public func renameCalendar(_ name: String, to newName: String) throws {
        let newName = try validName(newName)
        try changeCalendar(name, label: "renaming the calendar \(name.quoted) to \(newName.quoted)") {
            try $0.updateCalendar(name) { $0.name = newName }
        }
    }

    /// Sets a calendar's colour, which later imports leave alone. With `nil` it has its file's colour again.
    public func setColor(_ color: CalendarColor?, ofCalendar name: String) throws {
        try changeCalendar(name, label: "the colour of the calendar \(name.quoted)") {
            try $0.updateCalendar(name) { $0.chosenColor = color }
        }
    }

    /// Removes a calendar with all that it holds, and returns how many events that was.
    @discardableResult
    public func removeCalendar(_ name: String) throws -> Int {
        try changeCalendar(name, label: "removing the calendar \(name.quoted)") { try $0.removeCalendar(name) }
    }

    /// Names are kept as a file would give them back, so that an export imports into the same calendar.
    func validName(_ name: String) throws(StoreError) -> String {
        guard !name.trimmed.isEmpty else {
            throw StoreError(.invalidCalendarName, path: pool.path, "a calendar's name cannot be empty; choose another")
        }
        return name.trimmed
    }

    private func changeCalendar<Result>(_ name: String, label: String, _ body: (inout Change) throws -> Result) throws
        -> Result
    {
        guard exists else {
            throw StoreError(
                .noSuchCalendar, path: pool.path, "there is no calendar called \(name.quoted); import one first")
        }
        return try change(label, body)
    }
}
