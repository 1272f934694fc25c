import CalKit
import CalSupport
import Foundation

extension Option {
    fileprivate static let output: Option = Option(
        "output", "PATH", kind: .path, help: "Write this file, replacing it in one step")
    fileprivate static let vdir: Option = Option(
        "vdir", "DIR", kind: .path, help: "Write one file for each UID into this folder, as khal reads them")
}

extension Command {
    static let export: Command = Command(
        name: "export",
        summary: "Write events as iCalendar",
        operands: Operands("[ID…]", count: 0...Int.max),
        options: [.output, .vdir, .from, .to],
        details: "Without IDs or dates, it writes everything. A series is always written whole.",
        example: "export --calendar work --output work.ics",
        run: exportEvents
    )
}

private let mostUIDsNamed: Int = 5

private func exportEvents(_ context: Context) throws {
    let arguments = context.arguments
    if arguments.has(.output), arguments.has(.vdir) {
        throw Failure.usage("give --output or --vdir, but not both")
    }
    let options = try exportOptions(context)

    let report: ExportReport
    if let folder = arguments[.vdir] {
        try context.requireNotStore(folder)
        let vdir = try context.allEvents.updateVdir(at: URL(fileURLWithPath: folder), options: options)
        warn(ofOutdatedFiles: vdir.outdatedFiles, on: context.console)
        report = vdir.export
        try confirm(report, writtenTo: folder, in: context)
    } else if let file = arguments[.output], file != "-" {
        try context.requireNotStore(file)
        try requireSomethingToExport(over: file, options: options, in: context)
        report = try context.allEvents.write(to: URL(fileURLWithPath: file), options: options)
        try confirm(report, writtenTo: file, in: context)
    } else {
        report = try printEvents(options, in: context)
    }

    warn(ofDifferingUIDs: report.differingUIDs, on: context.console)
    if report.seriesCount == 0, let lack = try lackOfCalendars(context) {
        context.console.note("cal-tool: \(lack), so the export is empty")
    }
}

/// Says so if the store is missing or holds nothing at all, which most often comes of a mistyped path.
private func lackOfCalendars(_ context: Context) throws -> String? {
    guard !context.arguments.has(.file), try context.store.calendars().isEmpty else { return nil }

    let path = context.storePath
    guard context.store.exists else { return "there is no store at \(path)" }
    return "the store at \(path) has no calendars"
}

private func requireSomethingToExport(over file: String, options: ExportOptions, in context: Context) throws {
    guard try FileSystem.contents(of: file) != .nothing, let lack = try lackOfCalendars(context) else { return }

    let emptyExport = Array(try context.store.icsData(options))
    guard (try? FileSystem.read(file, limit: emptyExport.count)) != emptyExport else { return }
    throw Failure.failed("\(lack), so \(file) was left untouched; check --store, or remove the file first")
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

    options.calendars = try context.chosenCalendars()
    return options
}

private func printEvents(_ options: ExportOptions, in context: Context) throws -> ExportReport {
    guard !context.wantsJSON else {
        throw Failure.usage("export prints iCalendar; use --json with --output or --vdir, or `list --json`")
    }

    return try context.allEvents.export(options) { bytes in
        try context.console.write(iCalendar: bytes)
    }
}

private func confirm(_ report: ExportReport, writtenTo path: String, in context: Context) throws {
    if context.wantsJSON {
        try context.console.write(json: ["exported": .number(report.seriesCount), "path": .string(path)])
    } else if OpenFile.standardOutput.isTerminal {
        try context.console.say("Exported \(report.seriesCount.counted("event")) to \(path).")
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

    var examples = uids.prefix(mostUIDsNamed).map(\.quoted)
    if uids.count > mostUIDsNamed {
        examples.append("more")
    }

    console.note(
        "cal-tool: calendars hold different copies of \(uids.count.counted("UID")) (\(examples.listed())), "
            + "and the newest was written; export with --calendar to keep each")
}
