import CalDates
import CalEvents
import CalICS
import CalStore
import Foundation
import TestSupport
import Testing

/// Applies the same random edits to series in a store and to a plain list of occurrences.
struct RandomEditTests {
    struct Plain {
        var uid: String
        /// Its place in the series, which is what "following" goes by.
        let order: Int
        var start: WallTime
        var length: Int
        var title: String

        var description: String { "\(uid) \(start) \(length) \(title)" }
    }

    static let calendar: String = Fixtures.calendar(
        "UID:week\nSUMMARY:a\nDTSTART;TZID=Europe/Berlin:20140901T120000\nDURATION:PT1H\nX-KEEP;A=b:c\n"
            + "RRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH,SU;COUNT=40\nEXDATE;TZID=Europe/Berlin:20140915T120000",
        "UID:day\nSUMMARY:b\nDTSTART;TZID=Europe/Berlin:20141001T130000\nDTEND;TZID=Europe/Berlin:20141001T133000\n"
            + "RRULE:FREQ=DAILY;UNTIL=20141115T000000Z\nRDATE:20141201T130000Z",
        "UID:day\nSUMMARY:c\nRECURRENCE-ID;RANGE=THISANDFUTURE:20141020T110000Z\nDTSTART:20141020T120000Z\nDURATION:PT2H",
        "UID:date\nSUMMARY:d\nDTSTART;VALUE=DATE:20140902\nRRULE:FREQ=WEEKLY;UNTIL=20150401",
        "UID:float\nSUMMARY:e\nDTSTART:20140903T140000\nDURATION:PT15M\nRRULE:FREQ=DAILY;INTERVAL=3;COUNT=30",
        "UID:month\nSUMMARY:f\nDTSTART;TZID=Europe/Berlin:20140909T120000\nDURATION:PT1H\nRRULE:FREQ=MONTHLY;BYDAY=2TU;COUNT=20",
        "UID:both\nSUMMARY:g\nDTSTART:20140901T120000\nRRULE:FREQ=DAILY;INTERVAL=4;COUNT=9\nRRULE:FREQ=WEEKLY;COUNT=9")

    let test: TestStore
    let zone: Zone

    init() throws {
        (test, zone) = (try TestStore(), try Fixtures.zone("Europe/Berlin"))
    }

    @Test(arguments: [1, 2]) func editsAgreeWithAPlainListAndUndoRestoresEveryByte(seed: Int) throws {
        try test.importing(Self.calendar)
        let firstExport = try test.store.icsData()
        var random = SeededGenerator(seed: seed)
        var list = try occurrences().enumerated().map { plain($1, order: $0) }
        let monthlyOrders = Set(list.filter { $0.uid == "month" }.map(\.order))
        var steps = 0
        for step in 0..<150 where !list.isEmpty {
            let target = random.pick(list)
            let twins = try occurrences().filter { plain($0).description == target.description }
            guard twins.count == 1, let occurrence = twins.first else { continue }
            let scope = random.pick([EditScope.this, .this, .this, .following, .all])
            let isInScope = { (item: Plain) in
                item.uid == target.uid
                    && (scope == .all || item.order == target.order
                        || (scope == .following && item.order > target.order))
            }
            let editor = SeriesEditor(now: Date(timeIntervalSince1970: 1.4e9), zone: zone) { "split-\(step)" }
            let action = random.int(0...9)
            if action == 0, scope == .this || random.oneIn(4) {
                try test.store.update(target.uid) {
                    try editor.delete(occurrence, from: $0, scope: scope).map { [$0] } ?? []
                }
                list.removeAll(where: isInScope)
            } else {
                let days = scope != .this && monthlyOrders.contains(target.order) ? 0 : random.int(-2...2)
                let shift = action < 5 ? 0 : days * .day + (occurrence.isAllDay ? 0 : random.int(-2...2) * 15 * .minute)
                let length = action % 3 == 0 ? random.int(1...3) * (occurrence.isAllDay ? .day : 20 * .minute) : nil
                let start = target.start.adding(seconds: shift)
                let changes = EventChanges(
                    summary: "t\(step)",
                    start: shift == 0 ? nil : occurrence.isAllDay ? .allDay(start.day) : .zoned(start, zone),
                    end: length.map { .duration(EventDuration(seconds: $0)) })
                let uid = try test.store.update(target.uid) {
                    try editor.edit($0, at: occurrence, scope: scope, changes)
                }.last?.uid
                for index in list.indices where isInScope(list[index]) {
                    list[index].start = list[index].start.adding(seconds: shift)
                    (list[index].uid, list[index].title) = (uid ?? "", "t\(step)")
                    list[index].length = length ?? list[index].length
                }
            }
            steps += 1
            let (found, expected) = (
                try occurrences().map { plain($0).description }.sorted(), list.map(\.description).sorted()
            )
            try #require(
                Array(found.difference(from: expected)) == [],
                "step \(step): \(scope) \(action) at \(target.description)")
        }
        #expect(steps > 120)
        let reread = try ICSFile([ICSInput(test.store.icsData())])
        #expect(try occurrences(in: reread).map { plain($0).description }.sorted() == list.map(\.description).sorted())
        for _ in 0..<steps { try test.store.undo() }
        #expect(try test.store.icsData() == firstExport)
    }

    private func occurrences(in source: (any EventSource)? = nil) throws -> [Occurrence] {
        try (source ?? test.store).agenda(for: Day(2013, 1, 1)...Day(2018, 1, 1), in: zone).occurrences
    }

    private func plain(_ occurrence: Occurrence, order: Int = 0) -> Plain {
        Plain(
            uid: occurrence.event.uid, order: order, start: zone.wallTime(at: occurrence.start),
            length: occurrence.isAllDay ? occurrence.days.count * .day : occurrence.instants.count,
            title: occurrence.summary)
    }
}
