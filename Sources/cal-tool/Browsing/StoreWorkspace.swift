import CalKit
import CalTerminal
import Foundation

/// The store, or the `--file`s, as `browse` works on them. It never writes to the terminal.
struct StoreWorkspace: Workspace {
    /// The screen stands still while a change waits for another program, so it soon gives up.
    private static let patience: Duration = .seconds(2)

    let readOnlyReason: String?

    private let context: Context
    private let source: any EventSource & ToDoSource
    /// `nil` with `--file`.
    private let store: EventStore?
    private let clock: @Sendable () -> Date

    init(_ context: Context) throws {
        self.context = context
        clock = context.clock

        guard !context.arguments.has(.file) else {
            readOnlyReason = "with --file, browse is read-only; to change these events, run `cal-tool import FILE`"
            source = try context.allEvents
            store = nil
            return
        }

        let store = EventStore(
            path: context.storePath, zones: context.zones, patience: Self.patience,
            ownAddresses: context.settings.ownAddresses, clock: clock)
        readOnlyReason = nil
        source = store
        self.store = store
    }

    var events: any EventSource { source }
    var now: Date { clock() }

    func openToDos() throws -> [ToDo] {
        try source.openToDos(in: context.zone)
    }

    func presentation() throws -> Presentation {
        let zone = try context.zone
        return try Presentation(
            screen: context.screen, locale: context.locale, zone: zone, today: Day(now, in: zone),
            calendars: source.calendars())
    }

    func parser() throws -> DateParser {
        try DateParser(now: now, zone: context.zone, locale: context.locale, zones: context.zones)
    }

    func latestChange() throws -> Int {
        try store?.latestChange() ?? 0
    }

    func perform(_ change: BrowserChange) throws -> Receipt {
        guard let store else { throw Reason(description: readOnlyReason ?? "") }

        do {
            let editor = SeriesEditor(now: now, zone: try context.zone)
            return try ChangeMaker(store: store, editor: editor, presentation: presentation()).make(change)
        } catch let error as StoreError {
            // The store's path would fill the line.
            throw Reason(description: error.message)
        }
    }
}

private struct Reason: Error, CustomStringConvertible {
    let description: String
}
