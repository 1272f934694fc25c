import CalKit
import CalSupport
import CalTerminal

// `import` and `check`: the commands that read files and report on them.

extension Option {
    fileprivate static let replace = Option(
        "replace", help: "Make the calendar mirror the files, removing the events that they lack")
    fileprivate static let newOrganizer = Option("force", help: "Let a message give an event another organizer")
    fileprivate static let repair = Option("repair", help: "Make the store's indexes and readings anew")
    fileprivate static let strict = Option(
        "strict", help: "Also report what can be read, but breaks RFC 5545 or RFC 5546")
}

extension Command {
    static let `import` = Command(
        name: "import",
        summary: "Bring .ics files, vCards, folders, archives or mail into the store",
        operands: Operands("PATH…", count: 1...Int.max, kind: .path),
        options: [.dryRun, .replace, .newOrganizer],
        details: """
            Events go to --calendar, else to the calendar that their file names, else to
            "default". Birthdays from vCards go to "Birthdays".
            Importing a file twice changes nothing. A PATH of - is stdin.
            """,
        example: "import work.ics --calendar work",
        run: importFiles
    )

    static let check = Command(
        name: "check",
        summary: "Say what is wrong in .ics files, or in the store",
        operands: Operands("[PATH…]", count: 0...Int.max, kind: .path),
        options: [.strict, .repair],
        details: """
            Files are not imported. With no PATH it verifies the store, and --repair makes
            anew all that can be worked out from the events' text. It exits with 3 if
            anything is wrong.
            """,
        example: "check work.ics",
        run: checkFilesOrStore
    )
}

// MARK: Importing

private let maxCalendarsNamed = 5

private func importFiles(_ context: Context) throws {
    let report = try importShowingProgress(context)
    context.console.report(report)
    for edit in report.overruledEdits.prefix(Context.maxNewsShown) {
        let names = edit.properties.map { $0.lowercased() }.listed()
        context.console.warn(
            "in \(edit.summary.quoted), the file's \(names) took the place of yours; `undo` brings that back")
    }
    report.localCalendars.prefix(maxCalendarsNamed).map(EffectReport.warning(ofLocalCalendar:)).forEach(
        context.console.warn)

    if context.wantsJSON {
        return try context.console.write(json: report.json(in: context.zone))
    }

    try context.say(news: report.news)
    try describeChangedSeries(in: report, context)
    try context.console.say(report.sentence(startingWith: context.isDryRun ? "Would import" : "Imported"))
    if report.toDoCount > 0 {
        try context.console.say("That includes \(report.toDoCount.counted("to-do")); `cal-tool todo` lists open ones.")
    }
}

private func describeChangedSeries(in report: ImportReport, _ context: Context) throws {
    guard report.updated + report.removed + report.added > 0 else { return }

    for change in try report.effects(in: context.zone) {
        let differences = try context.makePresentation().differences(in: change)
        if let title = (change.after.first ?? change.before)?.summary, !differences.isEmpty {
            try context.console.say(title.quoted + differences + ".")
        }
    }
}

private func importShowingProgress(_ context: Context) throws -> ImportReport {
    let store = try context.storeToChange()
    var options = ImportOptions(
        calendar: try context.targetCalendar(),
        replaces: context.arguments.has(.replace),
        isDryRun: context.isDryRun
    )
    let inputs = try context.load(context.arguments.operands)
    options.invitationCalendar = context.settings[.calendar]
    options.acceptsNewOrganizer = context.arguments.has(.newOrganizer)

    let known = try store.calendars().map(\.name)
    if let name = options.calendar.map({ CalendarInfo.name(meantBy: $0, among: known) }),
        let similar = name.resembled(among: known)
    {
        context.console.warn(EffectReport.warning(ofNewCalendar: name, resembling: similar, isDryRun: context.isDryRun))
    }

    var progress = ProgressLine("Importing", environment: context.environment)
    defer { progress.clear() }
    return try store.importEvents(from: inputs, options: options) { done, total in
        progress.update(done: done, total: total)
    }
}

extension ImportReport {
    fileprivate func json(in zone: Zone) -> some Encodable {
        let counts = [
            "added": added, "updated": updated, "unchanged": unchanged, "stale": stale, "skipped": skipped,
            "removed": removed,
        ]
        return counts.merging(["calendars": calendars])
            .merging(["warnings": warnings.map { WarningJSON($0) }])
            .merging(["news": news.map { $0.json(in: zone) }])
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

        let names =
            calendars.count > maxCalendarsNamed ? calendars.count.counted("calendar") : calendars.map(\.quoted).listed()
        let destination = calendars.isEmpty ? "" : " into " + names
        return "\(verb)\(destination): \(counts.joined(separator: ", "))."
    }
}

// MARK: Checking

private struct CheckJSON: Encodable {
    let events: Int
    let warnings: [WarningJSON]
}

private func checkFilesOrStore(_ context: Context) throws {
    let paths = context.arguments.operands + context.arguments.values(of: .file)
    if paths.isEmpty {
        try checkStore(context)
    } else {
        try checkFiles(paths, in: context)
    }
}

private func checkFiles(_ paths: [String], in context: Context) throws {
    guard !context.arguments.has(.repair) else {
        throw Failure.usage(
            "--repair is for the store, and takes no file; `cal-tool export --file` writes a mended one")
    }

    let inputs = try context.load(paths)
    let report =
        try context.arguments.has(.strict)
        ? ICSFile.checkStrictly(inputs, zones: context.zones) : ICSFile.check(inputs, zones: context.zones)
    if !report.warnings.isEmpty {
        context.console.status = .incomplete
    }
    if !context.wantsJSON {
        context.console.report(report)
    }

    let verdict = report.warnings.isEmpty ? "nothing wrong" : report.warnings.count.counted("warning")
    let json = CheckJSON(events: report.eventCount, warnings: report.warnings.map { WarningJSON($0) })
    try context.say("\(report.eventCount.counted("event")), \(verdict).", json: json)
}

private func checkStore(_ context: Context) throws {
    guard !context.arguments.has(.strict) else {
        throw Failure.usage("--strict is for files, as in `cal-tool check --strict invitation.ics`")
    }

    let isRepair = context.arguments.has(.repair)
    let report = try isRepair ? context.store.repair() : context.store.verify()
    let path = context.storeURL.path
    if !report.faults.isEmpty {
        context.console.status = .incomplete
    }
    if !context.wantsJSON {
        for fault in report.faults {
            context.console.note("\(path): \(fault)")
        }
    }

    let warnings = report.faults.map { WarningJSON(file: path, line: 0, message: $0, kind: "damagedStore") }
    try context.say(
        verdict(on: report, isRepair: isRepair), json: CheckJSON(events: report.eventCount, warnings: warnings))
}

private func verdict(on report: StoreReport, isRepair: Bool) -> String {
    let events = report.eventCount.counted("event")
    let faults = report.faults.count.counted("fault")
    switch (isRepair, report.faults.isEmpty) {
    case (false, true): return "\(events) in the store, nothing wrong."
    case (false, false): return "The store has \(faults); try `cal-tool check --repair`, or restore a backup."
    case (true, true): return "Rebuilt the store: \(events), nothing wrong."
    case (true, false): return "Rebuilt the store: \(events), and \(faults) that it could not put right."
    }
}
