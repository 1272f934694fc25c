import CalKit
import CalSupport

extension Option {
    fileprivate static let replace: Option = Option(
        "replace", help: "Make the calendar mirror the files, removing the events that they lack")
}

extension Command {
    static let `import`: Command = Command(
        name: "import", summary: "Bring .ics files, folders or .zip exports into the store",
        operands: Operands("PATH…", count: 1...Int.max, kind: .path), options: [.dryRun, .replace],
        details: """
            Events go to --calendar, else to the calendar that their file names, else to
            "default". Importing a file twice changes nothing. A PATH of - is stdin.
            """,
        example: "import work.ics --calendar work"
    ) { context in
        let (arguments, store) = (context.arguments, try context.storeToChange())
        let options = ImportOptions(
            calendar: try context.targetCalendar(), replaces: arguments.has(.replace), isDryRun: arguments.has(.dryRun))
        let report: ImportReport
        do {
            var progress = ProgressLine("Importing", environment: context.environment)
            defer { progress.clear() }
            report = try store.importEvents(from: context.load(arguments.operands), options: options) {
                progress.update(done: $0, total: $1)
            }
        }
        context.console.report(report)
        if context.wantsJSON {
            try context.console.write(json: report.json)
        } else {
            try context.console.say(report.sentence(isDryRun: options.isDryRun))
        }
    }
}

extension ImportReport {
    fileprivate var json: JSON {
        [
            "added": .number(added), "updated": .number(updated), "unchanged": .number(unchanged),
            "stale": .number(stale), "skipped": .number(skipped), "removed": .number(removed),
            "calendars": .array(calendars.map(JSON.string)), "warnings": .array(warnings.map { JSON($0) }),
        ]
    }

    fileprivate func sentence(isDryRun: Bool) -> String {
        let usual = [(added, "added"), (updated, "updated"), (unchanged, "unchanged")]
        let rare = [(stale, "older than the stored version"), (skipped, "skipped"), (removed, "removed")]
        let counts = (usual + rare.filter { $0.0 > 0 }).map { "\($0.grouped) \($1)" }.joined(separator: ", ")
        let names = calendars.count > 5 ? calendars.count.counted("calendar") : calendars.map(\.quoted).listed()
        return "\(isDryRun ? "Would import" : "Imported")\(names.isEmpty ? "" : " into " + names): \(counts)."
    }
}
