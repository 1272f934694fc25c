import CalDates
import CalEvents
import CalStore
import Foundation
import TestSupport

/// Edits a store at random, and keeps a plain list of the occurrences that it should then have.
struct RandomEdits {
    private struct Plain {
        var uid: String
        /// Its place in the series, which is what "following" goes by.
        let order: Int
        var start: WallTime
        var length: Int
        var title: String

        var description: String { "\(uid) \(start) \(length) \(title)" }
    }

    static let calendar: String = Fixtures.calendar(
        """
        UID:week\nSUMMARY:a\nDTSTART;TZID=Europe/Berlin:20140901T120000\nDURATION:PT1H\nX-KEEP;A=b:c
        RRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH,SU;COUNT=40\nEXDATE;TZID=Europe/Berlin:20140915T120000
        """,
        """
        UID:day\nSUMMARY:b\nDTSTART;TZID=Europe/Berlin:20141001T130000\nDTEND;TZID=Europe/Berlin:20141001T133000
        RRULE:FREQ=DAILY;UNTIL=20141115T000000Z\nRDATE:20141201T130000Z
        """,
        "UID:day\nSUMMARY:c\nRECURRENCE-ID;RANGE=THISANDFUTURE:20141020T110000Z\nDTSTART:20141020T120000Z\nDURATION:PT2H",
        "UID:date\nSUMMARY:d\nDTSTART;VALUE=DATE:20140902\nRRULE:FREQ=WEEKLY;UNTIL=20150401",
        "UID:float\nSUMMARY:e\nDTSTART:20140903T140000\nDURATION:PT15M\nRRULE:FREQ=DAILY;INTERVAL=3;COUNT=30",
        """
        UID:month\nSUMMARY:f\nDTSTART;TZID=Europe/Berlin:20140909T120000\nDURATION:PT1H
        RRULE:FREQ=MONTHLY;BYDAY=2TU;COUNT=20
        """,
        "UID:both\nSUMMARY:g\nDTSTART:20140901T120000\nRRULE:FREQ=DAILY;INTERVAL=4;COUNT=9\nRRULE:FREQ=WEEKLY;COUNT=9")

    private let store: EventStore
    private let zone: Zone
    private var random: SeededGenerator
    private var list: [Plain] = []
    /// A monthly series that moves by days keeps its pattern, which a plain list cannot follow.
    private var monthlyOrders: Set<Int> = []
    private var number: Int = 0

    init(on store: EventStore, seed: Int) throws {
        self.store = store
        zone = try Fixtures.zone("Europe/Berlin")
        random = SeededGenerator(seed: seed)
        list = try occurrences(in: store).enumerated().map { plain($1, order: $0) }
        monthlyOrders = Set(list.filter { $0.uid == "month" }.map(\.order))
    }

    var expected: [String] { list.map(\.description).sorted() }

    func listing(of source: some EventSource) throws -> [String] {
        try occurrences(in: source).map { plain($0).description }.sorted()
    }

    /// Says what it did. Gives `nil` if it chose an occurrence that cannot be told from another.
    mutating func makeOne() throws -> String? {
        number += 1
        guard !list.isEmpty else { return nil }

        let target = random.pick(list)
        let twins = try occurrences(in: store).filter { plain($0).description == target.description }
        guard twins.count == 1 else { return nil }

        let scope = random.pick([EditScope.this, .this, .this, .following, .all])
        let action = random.int(0...9)
        if action == 0, scope == .this || random.oneIn(4) {
            try delete(twins[0], target: target, scope: scope)
        } else {
            try change(twins[0], target: target, scope: scope, moves: action >= 5, resizes: action % 3 == 0)
        }
        return "edit \(number): \(scope) \(action) at \(target.description)"
    }

    private var editor: SeriesEditor {
        SeriesEditor(now: Date(timeIntervalSince1970: 1.4e9), zone: zone) { [number] in "split-\(number)" }
    }

    private mutating func delete(_ occurrence: Occurrence, target: Plain, scope: EditScope) throws {
        try store.update(target.uid) { series in
            guard let rest = try editor.delete(occurrence, from: series, scope: scope) else { return [] }
            return [rest]
        }
        list.removeAll { Self.reaches(scope, from: target, $0) }
    }

    private mutating func change(_ occurrence: Occurrence, target: Plain, scope: EditScope, moves: Bool, resizes: Bool)
        throws
    {
        var changes = EventChanges(summary: "t\(number)")

        var shift = 0
        if moves, scope == .this || !monthlyOrders.contains(target.order) {
            shift += random.int(-2...2) * .day
        }
        if moves, !occurrence.isAllDay {
            shift += random.int(-2...2) * 15 * .minute
        }
        if shift != 0 {
            let start = target.start.adding(seconds: shift)
            changes.start = occurrence.isAllDay ? .allDay(start.day) : .zoned(start, zone)
        }

        var length: Int?
        if resizes {
            let seconds = random.int(1...3) * (occurrence.isAllDay ? .day : 20 * .minute)
            length = seconds
            changes.end = .duration(EventDuration(seconds: seconds))
        }

        let saved = try store.update(target.uid) { try editor.edit($0, at: occurrence, scope: scope, changes) }
        for index in list.indices where Self.reaches(scope, from: target, list[index]) {
            list[index].uid = saved.last?.uid ?? ""
            list[index].title = "t\(number)"
            list[index].start = list[index].start.adding(seconds: shift)
            list[index].length = length ?? list[index].length
        }
    }

    private static func reaches(_ scope: EditScope, from target: Plain, _ other: Plain) -> Bool {
        guard other.uid == target.uid else { return false }
        switch scope {
        case .this: return other.order == target.order
        case .following: return other.order >= target.order
        case .all: return true
        }
    }

    private func occurrences(in source: some EventSource) throws -> [Occurrence] {
        try source.agenda(for: Day(2013, 1, 1)...Day(2018, 1, 1), in: zone).occurrences
    }

    private func plain(_ occurrence: Occurrence, order: Int = 0) -> Plain {
        let length = occurrence.isAllDay ? occurrence.days.count * .day : occurrence.instants.count
        return Plain(
            uid: occurrence.event.uid, order: order, start: zone.wallTime(at: occurrence.start), length: length,
            title: occurrence.summary)
    }
}
