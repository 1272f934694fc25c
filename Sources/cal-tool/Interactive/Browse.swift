import CalKit
import CalSupport
import CalTerminal
import Foundation

extension Command {
    static let browse = Command(
        name: "browse",
        summary: "See and change events and to-dos with keys and the mouse",
        operands: .date("[DAY|MONTH]"),
        options: [.filter],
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
    let sender = ChangeSender(context)
    defer {
        sync.finish()
        sender.finish()
    }

    var browser = try Browser(
        focus: focus, workspace: StoreWorkspace(context, sender: sender), options: options(context), sync: sync)
    if try session.run(&browser) == .cancelled {
        context.console.status = .cancelled
    }
}

private func options(_ context: Context) throws -> BrowserOptions {
    let settings = context.settings
    let chosen = try context.chosenCalendars()

    var options = BrowserOptions()
    options.system = try context.system
    options.query = try context.filter
    options.ownAddress = settings.ownAddresses.first
    if !context.arguments.has(.file) {
        options.calendar = try context.store.defaultCalendar(context.changeOptions)
        options.toDoCalendar = try context.store.defaultCalendar(forToDos: true, context.changeOptions)
    }
    options.duration = settings.duration ?? options.duration
    if let lead = settings.alarm {
        options.alarms = [Alarm(before: lead)]
    }

    options.filter = CalendarFilter(hiding: context.hiddenCalendars)
    if let first = chosen.min() {
        options.filter = CalendarFilter(showingOnly: chosen)
        options.calendar = chosen.contains(options.calendar) ? options.calendar : first
        options.toDoCalendar = chosen.contains(options.toDoCalendar) ? options.toDoCalendar : first
    }
    return options
}

/// Today, unless the operands name days that it is not among.
private func firstFocus(_ context: Context) throws -> Day {
    let today = try context.today
    guard let days = try context.operandPeriod()?.days, !days.contains(today) else { return today }
    return days.lowerBound
}

/// The store, or the `--file`s, as `browse` works on them. It never writes to the terminal.
private struct StoreWorkspace: Workspace {
    /// The screen stands still while a change waits for another program, so it soon gives up.
    private static let busyTimeout = Duration.seconds(2)

    private let context: Context
    private let source: any EventSource & ToDoSource
    /// `nil` with `--file`.
    private let store: EventStore?
    private let toDoList: OpenToDoList?
    private let clock: @Sendable () -> Date
    private let lookup: AvailabilityLookup
    private let sender: ChangeSender

    init(_ context: Context, sender: ChangeSender) throws {
        self.context = context
        self.sender = sender
        clock = context.clock
        lookup = AvailabilityLookup(context)
        store = context.arguments.has(.file) ? nil : context.makeStore(patience: Self.busyTimeout)
        source = try store ?? context.source
        toDoList = store.map(OpenToDoList.init)
    }

    var readOnlyReason: String? {
        store == nil ? "with --file, browse is read-only; to change these events, run `cal-tool import FILE`" : nil
    }

    var events: any EventSource { source }
    var now: Date { clock() }

    func openToDos() throws -> [ToDo] {
        try toDoList?.current().sorted(in: context.zone) ?? source.openToDos(in: context.zone)
    }

    func presentation() throws -> Presentation {
        let zone = try context.zone
        var presentation = try Presentation(
            screen: context.screen, locale: context.locale, zone: zone, today: Day(now, in: zone),
            calendars: source.calendars())
        presentation.secondZone = try context.secondZone
        return presentation
    }

    func parser() throws -> DateParser {
        try DateParser(now: now, zone: context.zone, locale: context.locale, zones: context.zones)
    }

    func latestChange() throws -> Int {
        try store?.latestChange() ?? 0
    }

    func perform(_ changes: [Change], forces: Bool) throws -> Receipt {
        guard let store else { throw Failure.failed(readOnlyReason ?? "") }

        var options = try context.changeOptions
        options.forces = forces
        do {
            let presentation = try presentation()
            let effect = try context.perform(changes, options, in: store)
            sender.sendSoon()
            let report = EffectReport(effect, of: changes, presentation: presentation, isDryRun: false)
            return Receipt(report, of: changes, ownAddress: context.settings.ownAddresses.first)
        } catch let error as StoreError {
            // The store's path would fill the line.
            throw Failure.failed(error.messageWithAdvice)
        }
    }

    func open(link: String) throws {
        try Desktop(environment: context.environment).open(link: link)
    }

    func takeSendingFailure() -> String? { sender.takeFailure() }

    func availability(of addresses: [String], during interval: DateInterval) -> AvailabilityAnswer {
        lookup.answer(for: addresses, during: interval)
    }

    func message(for error: any Error) -> String {
        Failure(error).description
    }
}

extension Receipt {
    fileprivate init(_ report: EffectReport, of changes: [Change], ownAddress: String?) {
        var report = report
        var messages: [MeetingMessage] = []
        for case .attendeesNeedMessage(let ids, let isCancelled) in report.effect.warnings {
            let unorganized = report.effect.events.flatMap(\.after).filter { $0.organizer == nil }.map(\.id)
            messages += ids.map { id in
                let (target, address) = (Change.Target(id), unorganized.contains(id) ? ownAddress : nil)
                return isCancelled ? .cancellation(target, from: address) : .request(target, from: address)
            }
        }

        // The screen asks about those, and a form shows who is left on its list.
        let isAnswer = !report.effect.answered.isEmpty
        report.effect.warnings.removeAll { warning in
            switch warning {
            case .attendeesNeedMessage, .uninvited: true
            case .notifies: isAnswer
            default: false
            }
        }
        var sentences = report.sentences + report.warnings.map { "Note: \($0)." }
        var entry: BrowserEntry?

        switch changes.last {
        case .addEvent, .edit: entry = report.occurrence.map(BrowserEntry.event)
        case .addToDo, .editToDo: entry = report.toDo.map(BrowserEntry.toDo)
        case .delete, .deleteToDo, .completeToDo: sentences.append("u undoes it.")
        case .undo: sentences.insert("U redoes it.", at: 1)
        case .answer(let target, _, let address) where report.effect.answered.contains { $0.organizer != nil }:
            messages = [.reply(target, from: address)]
        default: break
        }
        self.init(sentences.joined(separator: " "), choosing: entry)
        self.messages = messages
    }
}
