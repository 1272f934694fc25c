import CalDates
import CalEvents
import Foundation
import Synchronization

@testable import CalTerminal

/// Events in memory. It notes the changes that it is asked for, and makes those that are about events.
final class FakeWorkspace: Workspace {
    private final class Source: EventSource {
        let list: Mutex<EventList> = Mutex(EventList(series: []))
        let queryCount: Mutex<Int> = Mutex(0)

        func calendars() -> [CalendarInfo] {
            list.withLock { $0.calendars() }
        }

        func series(touching days: ClosedRange<Day>) -> [EventSeries] {
            queryCount.withLock { $0 += 1 }
            return list.withLock { $0.series }
        }
    }

    var readOnlyReason: String?
    var now: Date = Zone.utc.date(at: WallTime(Day(2014, 9, 2), hour: 8))
    var toDos: [ToDo] = []
    /// What changes, and looking for them, fail with.
    var failure: String?
    /// What follows the description of an error.
    var advice = ""
    var availability = AvailabilityAnswer.known([])
    private(set) var openedLinks: [String] = []
    private(set) var changes: [Change] = []

    private let source: Source = Source()
    private var changeCount: Int = 0

    var events: any EventSource { source }
    var queryCount: Int { source.queryCount.withLock { $0 } }

    var series: [EventSeries] {
        get { source.list.withLock { $0.series } }
        set {
            source.list.withLock { $0.series = newValue }
            changeCount += 1
        }
    }

    func hold(_ events: [Event]) {
        series = EventList(events).series
    }

    func openToDos() -> [ToDo] {
        toDos.sorted(in: .utc)
    }

    func presentation() -> Presentation {
        let screen = Screen(columns: 80, usesColor: true)
        return Presentation(
            screen: screen, locale: .posix, zone: .utc, today: Day(now, in: .utc), calendars: source.calendars())
    }

    func parser() -> DateParser {
        DateParser(now: now, zone: .utc)
    }

    func latestChange() throws -> Int {
        try failIfTold()
        return changeCount
    }

    func perform(_ changes: [Change], forces: Bool) throws -> Receipt {
        try failIfTold()
        var editor = SeriesEditor(now: now, zone: .utc)
        editor.forces = forces

        let receipts = try changes.map { try perform($0, by: editor) }
        self.changes += changes
        return receipts[receipts.count - 1]
    }

    private func perform(_ change: Change, by editor: SeriesEditor) throws -> Receipt {
        switch change {
        case .addEvent(let title, let typed, let calendar):
            let added = EventSeries(try editor.makeEvent(title, typed: typed), calendar: calendar ?? "")
            series.append(added)
            return Receipt("Added.", choosing: added.nominalOccurrence(in: .utc).map(BrowserEntry.event))
        case .edit(let target, let typed):
            let edit = try PlannedEdit(editing: source.series(identifiedBy: target.id), target, typed, by: editor)
            return Receipt("Changed.", choosing: try save(edit).newOccurrence.map(BrowserEntry.event))
        case .delete(let target):
            _ = try save(PlannedEdit(deletingFrom: source.series(identifiedBy: target.id), target, by: editor))
            return Receipt("Deleted.")
        case .answer(let target, let answer, let address):
            let old = try source.series(identifiedBy: target.id)
            _ = try save(PlannedEdit(answering: old, target, answer, as: address, by: editor))
            return Receipt("Answered.")
        default:
            return Receipt("Done.")
        }
    }

    private func save(_ edit: PlannedEdit) throws -> SeriesEffect {
        series = series.filter { $0.id != edit.original.id } + edit.replacements
        return try edit.checkedEffect(of: edit.replacements)
    }

    func open(link: String) {
        openedLinks.append(link)
    }

    func availability(of addresses: [String], during interval: DateInterval) -> AvailabilityAnswer {
        availability
    }

    func message(for error: any Error) -> String {
        "\(error)" + advice
    }

    /// `2014-09-10 09:00 60 Title` for each occurrence, with its length in minutes.
    func listing(_ days: ClosedRange<Day>) throws -> [String] {
        try source.agenda(for: days, in: .utc).occurrences.map { occurrence in
            "\(Zone.utc.wallTime(at: occurrence.start).typedForm) \(occurrence.instants.count / 60) \(occurrence.summary)"
        }
    }

    private func failIfTold() throws {
        if let failure {
            throw BrowserError(failure)
        }
    }
}
