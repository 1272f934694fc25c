import CalKit
import CalSupport
import CalTerminal

extension Command {
    static let browse: Command = Command(
        name: "browse", summary: "Move through months and their events with keys and the mouse",
        operands: Operands("[DAY|MONTH]", count: 0...4),
        details: (["Keys:"] + Browser.help.map { "  " + $0 }).joined(separator: "\n"), example: "browse 2014-09"
    ) { context in
        guard !context.wantsJSON else { throw Failure.usage("browse has no JSON form; use `cal-tool show --json`") }
        let (days, today) = (try context.operandPeriod()?.days, try context.today)
        guard OpenFile.standardOutput.isTerminal,
            let session = InteractiveSession(usesColor: context.screen.usesColor, environment: context.environment)
        else { throw Failure.failed("browse needs a terminal; `cal-tool show` prints a month without one") }
        var browser = try Browser(
            focus: days.map { $0.contains(today) ? today : $0.lowerBound } ?? today, system: context.system,
            source: context.source, presentation: context.presentation)
        if try session.run(&browser) == .cancelled { context.console.status = .cancelled }
    }
}
