import CalICS
import TestSupport
import Testing

@testable import CalSync

struct ReconciliationTests {
    /// Each state is a title and a place, such as "A1", or "-" for no item.
    struct Case: CustomTestStringConvertible {
        let base: String
        var sent: String?
        let here: String
        let there: String
        let result: String
        var outcome: Outcome?
        var mine: String?

        var testDescription: String { "base \(base), sent \(sent ?? "nothing"), here \(here), there \(there)" }
    }

    static let cases: [Case] = [
        Case(base: "A1", here: "A1", there: "A1", result: "A1"),
        Case(base: "-", here: "-", there: "A1", result: "A1", outcome: .pulled),
        Case(base: "A1", here: "A1", there: "B1", result: "B1", outcome: .pulled),
        Case(base: "A1", here: "A1", there: "-", result: "-", outcome: .removedHere),
        Case(base: "-", here: "A1", there: "-", result: "A1"),
        Case(base: "A1", here: "B1", there: "A1", result: "B1"),
        Case(base: "A1", here: "-", there: "A1", result: "-"),
        Case(base: "A1", here: "-", there: "-", result: "-"),
        Case(base: "A1", here: "B1", there: "B1", result: "B1"),
        Case(base: "A1", here: "B1", there: "A2", result: "B2", outcome: .merged),
        Case(base: "A1", here: "B2", there: "C1", result: "C2", outcome: .conflict, mine: "B2"),
        Case(base: "-", here: "A1", there: "B1", result: "B1", outcome: .conflict, mine: "A1"),

        // An edit beats a deletion.
        Case(base: "A1", here: "B1", there: "-", result: "B1"),
        Case(base: "A1", here: "-", there: "B1", result: "B1", outcome: .pulled),

        // A write with no answer has arrived.
        Case(base: "A1", sent: "B1", here: "B1", there: "B1", result: "B1"),
        Case(base: "A1", sent: "B1", here: "C1", there: "B1", result: "C1"),
        Case(base: "A1", sent: "B1", here: "A1", there: "B1", result: "A1"),
        Case(base: "A1", sent: "B1", here: "-", there: "B1", result: "-"),
        Case(base: "A1", sent: "B1", here: "C1", there: "B2", result: "C2", outcome: .merged),
        Case(base: "A1", sent: "B1", here: "A1", there: "B2", result: "A2", outcome: .merged),
        Case(base: "A1", sent: "-", here: "A1", there: "-", result: "A1"),

        // It has not arrived.
        Case(base: "A1", sent: "B1", here: "B1", there: "A1", result: "B1"),
        Case(base: "A1", sent: "B1", here: "B1", there: "A2", result: "B2", outcome: .merged),
        Case(base: "A1", sent: "B1", here: "B1", there: "-", result: "B1"),
        Case(base: "A1", sent: "B2", here: "B2", there: "B1", result: "B2", outcome: .merged),
        Case(base: "A1", sent: "-", here: "-", there: "A2", result: "A2", outcome: .pulled),
        Case(base: "A1", sent: "B1", here: "C2", there: "C1", result: "C2", outcome: .merged),
        Case(base: "A1", sent: "B1", here: "D1", there: "C1", result: "C1", outcome: .conflict, mine: "D1"),
    ]

    private let reader = ItemFileReader(zones: Fixtures.zones, now: Device.now)

    @Test(arguments: cases)
    func itDecidesByThreeStates(_ expected: Case) throws {
        let result = try Reconciliation(
            here: item(expected.here), there: item(expected.there), base: item(expected.base),
            sent: expected.sent.map(item))

        #expect(state(of: result.item) == expected.result)
        #expect(result.outcome == expected.outcome)
        #expect(result.conflict.map { state(of: $0.mine) } == expected.mine)
        #expect(result.conflict?.properties == expected.mine.map { _ in ["SUMMARY"] })
    }

    @Test func anEditOutranksTheNewStampsOfTheOtherSide() throws {
        let restamped = try reader.item(in: Array(Device.event("a", title: "A", "LOCATION:1", "SEQUENCE:7").utf8))

        let result = try Reconciliation(here: item("B1"), there: restamped, base: item("A1"))

        #expect(state(of: result.item) == "B1")
        #expect(result.item.events.first?.sequence == 7)
        #expect(result.outcome == nil)
    }

    private func item(_ state: String) throws -> CalendarItem {
        guard state != "-" else { return CalendarItem(uid: "a") }
        let text = Device.event("a", title: String(state.prefix(1)), "LOCATION:\(state.suffix(1))")
        return try reader.item(in: Array(text.utf8))
    }

    private func state(of item: CalendarItem) -> String {
        guard let event = item.events.first else { return "-" }
        return event.summary + (event.location ?? "")
    }
}
