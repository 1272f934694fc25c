import CalKit
import CalSupport

extension Command {
    static let check: Command = Command(
        name: "check", summary: "Say what is wrong in .ics files, without importing them",
        operands: Operands("PATH…", count: 0...Int.max, kind: .path),
        details: "It exits with 3 if anything is wrong.", example: "check work.ics"
    ) { context in
        let paths = context.arguments.operands + context.arguments.values(of: .file)
        guard !paths.isEmpty else { throw Failure.usage("check needs PATH…, as in `cal-tool check work.ics`") }
        let report = try ICSFile.check(context.load(paths), zones: context.zones)
        let warnings = report.warnings
        if !warnings.isEmpty { context.console.status = .incomplete }
        if context.wantsJSON {
            try context.console.write(
                json: ["events": .number(report.eventCount), "warnings": .array(warnings.map { JSON($0) })])
        } else {
            context.console.report(report)
            let verdict = warnings.isEmpty ? "nothing wrong" : warnings.count.counted("warning")
            try context.console.say("\(report.eventCount.counted("event")), \(verdict).")
        }
    }
}
