import CalKit
import CalSupport
import CalTerminal
import Foundation

// `export` and `backup`: the commands that write the store's contents to files.

extension Option {
    fileprivate static let output = Option(
        "output", "PATH", kind: .path, help: "Write this file, replacing it in one step")
    fileprivate static let vdir = Option(
        "vdir", "DIR", kind: .path, help: "Write one file for each UID into this folder, as khal reads them")
}

extension Command {
    static let export = Command(
        name: "export",
        summary: "Write events as iCalendar",
        operands: Operands("[ID…]", count: 0...Int.max, kind: .names(.ids)),
        options: [.output, .vdir, .from, .to, .filter],
        details: "Without IDs or dates, it writes everything. A series is always written whole.",
        example: "export --calendar work --output work.ics",
        run: exportEvents
    )

    static let backup = Command(
        name: "backup",
        summary: "Copy the store into one file",
        operands: Operands("PATH", count: 1...1, kind: .path),
        details: """
            The copy is consistent even while other programs write, and only you can read
            it. It is a store itself, undo history included: open it with --store PATH.
            It replaces an older store or an empty file, and nothing else.
            """,
        example: "backup calendar-backup.db",
        run: backUpStore
    )
}

private let maxUIDsNamed = 5

private func exportEvents(_ context: Context) throws {
    let arguments = context.arguments
    if arguments.has(.output), arguments.has(.vdir) {
        throw Failure.usage("give --output or --vdir, but not both")
    }
    let options = try exportOptions(context)

    let report: ExportReport
    if let folder = arguments[.vdir] {
        try context.requireNotStore(folder)
        let vdir = try context.source.updateVdir(at: URL(fileURLWithPath: folder), options: options)
        warn(ofOutdatedFiles: vdir.outdatedFiles, on: context.console)
        report = vdir.export
        for file in report.newerFiles {
            context.console.note(
                "\(file): it is newer than the store's version, so it was left; import it, or remove it")
            context.console.status = .incomplete
        }
        try confirm(report, writtenTo: folder, in: context)
    } else if let file = arguments[.output], file != "-" {
        try context.requireNotStore(file)
        try requireSomethingToExport(over: file, options: options, in: context)
        report = try context.source.write(to: URL(fileURLWithPath: file), options: options)
        try confirm(report, writtenTo: file, in: context)
    } else {
        report = try printEvents(options, in: context)
    }

    warn(ofDifferingUIDs: report.differingUIDs, on: context.console)
    if report.seriesCount == 0, let lack = try lackOfCalendars(context) {
        context.console.warn("\(lack), so the export is empty")
    }
}

/// Says so if the store is missing or holds nothing at all, which most often comes of a mistyped path.
private func lackOfCalendars(_ context: Context) throws -> String? {
    guard !context.arguments.has(.file), try context.store.calendars().isEmpty else { return nil }

    let path = context.storeURL.path
    return context.store.exists ? "the store at \(path) has no calendars" : "there is no store at \(path)"
}

private func requireSomethingToExport(over file: String, options: ExportOptions, in context: Context) throws {
    guard try FileSystem.contents(of: file) != .nothing, let lack = try lackOfCalendars(context) else { return }

    let contents = try? Data(contentsOf: URL(fileURLWithPath: file), options: .alwaysMapped)
    guard try contents == context.store.icsData(options) else {
        throw Failure.failed("\(lack), so \(file) was left untouched; check --store, or remove the file first")
    }
}

/// An end that is not given stays open, since an export that stopped after a week would lose events unnoticed.
private func exportOptions(_ context: Context) throws -> ExportOptions {
    var options = ExportOptions(ids: context.arguments.operands)

    if context.arguments.has(.from) || context.arguments.has(.to) {
        let from = try context.days(of: .from) ?? Day.supported
        let to = try context.days(of: .to) ?? Day.supported
        options.days = try context.days(from: from.lowerBound, to: to.upperBound)
        options.zone = try context.zone
    }

    options.filter = try context.filter
    options.calendars = try context.chosenCalendars()
    return options
}

private func printEvents(_ options: ExportOptions, in context: Context) throws -> ExportReport {
    guard !context.wantsJSON else {
        throw Failure.usage("export prints iCalendar; use --json with --output or --vdir, or `list --json`")
    }

    return try context.source.export(options) { bytes in
        try context.console.write(iCalendar: bytes)
    }
}

private func confirm(_ report: ExportReport, writtenTo path: String, in context: Context) throws {
    if context.wantsJSON || OpenFile.standardOutput.isTerminal {
        let json = ["exported": report.seriesCount].merging(["path": path])
        try context.say("Exported \(report.seriesCount.counted("event")) to \(path).", json: json)
    }
}

private func warn(ofOutdatedFiles files: [String], on console: Console) {
    for file in files {
        console.note(
            "\(file): it holds more than one item, so it was left with old versions, and the new ones have files of "
                + "their own; remove it once its other items have theirs")
    }
}

private func warn(ofDifferingUIDs uids: [String], on console: Console) {
    guard !uids.isEmpty else { return }

    let examples = uids.prefix(maxUIDsNamed).map(\.quoted) + (uids.count > maxUIDsNamed ? ["more"] : [])
    console.warn(
        "calendars hold different copies of \(uids.count.counted("UID")) (\(examples.listed())), "
            + "and the newest was written; export with --calendar to keep each")
}

private func backUpStore(_ context: Context) throws {
    let path = context.arguments.operands[0]
    guard !context.arguments.has(.file), !context.arguments.has(.calendar) else {
        throw Failure.usage("backup copies the whole store; for --file or --calendar, use `cal-tool export`")
    }
    guard !path.isEmpty, path != "-" else {
        throw Failure.usage("backup needs a file's name; to print the events, use `cal-tool export`")
    }

    try context.store.backUp(to: URL(fileURLWithPath: path))
    try context.say("Backed up the store to \(path).", json: ["path": path])
}
