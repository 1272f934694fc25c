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
        name: "export", summary: "Write events as iCalendar",
        operands: Operands("[ID…]", count: 0...Int.max), options: [.output, .vdir, .from, .to],
        details: "Without IDs or dates, it writes everything. A series is always written whole.",
        example: "export --calendar work --output work.ics"
    ) { context in
        let report = try writeEvents(context)
        let differing = report.differingUIDs
        if !differing.isEmpty {
            let examples = differing.prefix(5).map(\.quoted) + (differing.count > 5 ? ["more"] : [])
            context.console.note(
                "cal-tool: calendars hold different copies of \(differing.count.counted("UID")) (\(examples.listed())), "
                    + "and the newest was written; export with --calendar to keep each")
        }
    }
}

private func writeEvents(_ context: Context) throws -> ExportReport {
    let (file, folder) = (context.arguments[.output].flatMap { $0 == "-" ? nil : $0 }, context.arguments[.vdir])
    guard !context.arguments.has(.output) || folder == nil else {
        throw Failure.usage("give --output or --vdir, but not both")
    }
    let options = try exportOptions(context)
    guard let path = file ?? folder else {
        guard !context.wantsJSON else {
            throw Failure.usage("export prints iCalendar; use --json with --output or --vdir, or `list --json`")
        }
        return try context.allEvents.export(options) { try context.console.write(iCalendar: $0) }
    }
    try context.requireNotStore(path)
    let (events, url) = (try context.allEvents, URL(fileURLWithPath: path))
    let report =
        try folder == nil ? events.write(to: url, options: options) : events.writeVdir(to: url, options: options)
    if context.wantsJSON {
        try context.console.write(json: ["exported": .number(report.seriesCount), "path": .string(path)])
    } else if OpenFile.standardOutput.isTerminal {
        try context.console.say("Exported \(report.seriesCount.counted("event")) to \(path).")
    }
    return report
}

/// An end that is not given stays open, since an export that stopped after a week would lose events unnoticed.
private func exportOptions(_ context: Context) throws -> ExportOptions {
    let (first, last) = try context.bounds()
    var options = ExportOptions(ids: context.arguments.operands)
    if first != nil || last != nil {
        options.days = try context.days(from: first ?? Day.supported.lowerBound, to: last ?? Day.supported.upperBound)
        options.zone = try context.zone
    }
    options.calendars = try context.chosenCalendars()
    return options
}
