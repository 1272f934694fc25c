import CalKit
import CalSupport
import CalTerminal

extension Command {
    static let browse: Command = Command(
        name: "browse",
        summary: "See and change events and to-dos with keys and the mouse",
        operands: .date("[DAY|MONTH]"),
        details: Browser.help.reduce("Keys:") { $0 + "\n  " + $1 },
        example: "browse 2014-09",
        run: runBrowser
    )
}

private func runBrowser(_ context: Context) throws {
    guard !context.wantsJSON else { throw Failure.usage("browse has no JSON form; use `cal-tool show --json`") }
    context.keepsClockRunning = true
    let focus = try firstFocus(context)

    let session = InteractiveSession(usesColor: context.screen.usesColor, environment: context.environment)
    guard let session, OpenFile.standardOutput.isTerminal else {
        throw Failure.failed("browse needs a terminal; `cal-tool show` prints a month without one")
    }

    let sync = BackgroundSync(context)
    defer { sync.cancel() }

    var browser = try Browser(focus: focus, workspace: StoreWorkspace(context), options: options(context), sync: sync)
    let ending = try session.run(&browser)
    if ending == .cancelled {
        context.console.status = .cancelled
    }
}

private func options(_ context: Context) throws -> BrowserOptions {
    let settings = context.settings
    let chosen = try context.chosenCalendars()

    var options = BrowserOptions()
    options.system = try context.system
    options.calendar = settings.calendar ?? options.calendar
    options.duration = settings.duration ?? options.duration
    if let lead = settings.alarm {
        options.alarms = [Alarm(before: lead)]
    }

    options.filter = CalendarFilter(hiding: context.hiddenCalendars)
    if let first = chosen.min() {
        options.filter = CalendarFilter(showingOnly: chosen)
        if !chosen.contains(options.calendar) {
            options.calendar = first
        }
    }
    return options
}

/// Today, unless the operands name days that it is not among.
private func firstFocus(_ context: Context) throws -> Day {
    let today = try context.today
    guard let days = try context.operandPeriod()?.days, !days.contains(today) else { return today }
    return days.lowerBound
}
