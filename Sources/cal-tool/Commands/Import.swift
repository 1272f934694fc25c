import CalKit
import CalSupport

extension Option {
    fileprivate static let replace: Option = Option(
        "replace", help: "Make the calendar mirror the files, removing the events that they lack")
}

extension Command {
    static let `import`: Command = Command(
        name: "import",
        summary: "Bring .ics files, folders, archives or mail into the store",
        operands: Operands("PATH…", count: 1...Int.max, kind: .path),
        options: [.dryRun, .replace],
        details: """
            Events go to --calendar, else to the calendar that their file names, else to
            "default". Importing a file twice changes nothing. A PATH of - is stdin.
            """,
        example: "import work.ics --calendar work",
        run: importFiles
    )
}

private let mostNewsShown: Int = 20

private func importFiles(_ context: Context) throws {
    let report = try importShowingProgress(context)
    context.console.report(report)

    if context.wantsJSON {
        let zone = try context.zone
        let news = JSON.array(report.news.map { JSON($0, in: zone) })
        return try context.console.write(json: report.json.adding(["news": news]))
    }

    for news in report.news.prefix(mostNewsShown) {
        try context.console.say(context.sentence(about: news))
    }
    if report.news.count > mostNewsShown {
        try context.console.say("And \((report.news.count - mostNewsShown).grouped) more; --json lists all.")
    }
    try context.console.say(report.sentence(startingWith: context.isDryRun ? "Would import" : "Imported"))
    if report.toDoCount > 0 {
        try context.console.say("That includes \(report.toDoCount.counted("to-do")); `cal-tool todo` lists open ones.")
    }
}

private func importShowingProgress(_ context: Context) throws -> ImportReport {
    let store = try context.storeToChange()
    let options = ImportOptions(
        calendar: try context.targetCalendar(),
        replaces: context.arguments.has(.replace),
        isDryRun: context.isDryRun
    )
    let inputs = try context.load(context.arguments.operands)
    try context.warnOfMistypedCalendar()

    var progress = ProgressLine("Importing", environment: context.environment)
    defer { progress.clear() }
    return try store.importEvents(from: inputs, options: options) { done, total in
        progress.update(done: done, total: total)
    }
}

extension ImportReport {
    private static let mostCalendarsNamed: Int = 5

    fileprivate var json: JSON {
        [
            "added": .number(added),
            "updated": .number(updated),
            "unchanged": .number(unchanged),
            "stale": .number(stale),
            "skipped": .number(skipped),
            "removed": .number(removed),
            "calendars": .array(calendars.map(JSON.string)),
            "warnings": .array(warnings.map { JSON($0) }),
        ]
    }

    fileprivate func sentence(startingWith verb: String) -> String {
        var counts = ["\(added.grouped) added", "\(updated.grouped) updated", "\(unchanged.grouped) unchanged"]
        if stale > 0 {
            counts.append("\(stale.grouped) older than the stored version")
        }
        if skipped > 0 {
            counts.append("\(skipped.grouped) skipped")
        }
        if removed > 0 {
            counts.append("\(removed.grouped) removed")
        }

        return "\(verb)\(destinationPhrase): \(counts.joined(separator: ", "))."
    }

    private var destinationPhrase: String {
        guard !calendars.isEmpty else { return "" }
        guard calendars.count <= Self.mostCalendarsNamed else { return " into " + calendars.count.counted("calendar") }
        return " into " + calendars.map(\.quoted).listed()
    }
}
