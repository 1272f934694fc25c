import CalKit
import CalSupport

extension Command {
    static let check: Command = Command(
        name: "check",
        summary: "Say what is wrong in .ics files, without importing them",
        operands: Operands("PATH…", count: 0...Int.max, kind: .path),
        details: "It exits with 3 if anything is wrong.",
        example: "check work.ics",
        run: checkFiles
    )
}

private func checkFiles(_ context: Context) throws {
    let paths = context.arguments.operands + context.arguments.values(of: .file)
    guard !paths.isEmpty else { throw Failure.usage("check needs PATH…, as in `cal-tool check work.ics`") }

    let report = try ICSFile.check(context.load(paths), zones: context.zones)
    if !report.warnings.isEmpty {
        context.console.status = .incomplete
    }

    if context.wantsJSON {
        let warnings = report.warnings.map { JSON($0) }
        try context.console.write(json: ["events": .number(report.eventCount), "warnings": .array(warnings)])
    } else {
        context.console.report(report)
        try context.console.say("\(report.eventCount.counted("event")), \(verdict(on: report)).")
    }
}

private func verdict(on report: ImportReport) -> String {
    guard !report.warnings.isEmpty else { return "nothing wrong" }
    return report.warnings.count.counted("warning")
}
