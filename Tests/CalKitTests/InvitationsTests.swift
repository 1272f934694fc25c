import CalKit
import Foundation
import Testing

/// What a guest's answer does to someone else's event.
struct InvitationsTests {
    private func invitation(sequence: Int, start: String) -> String {
        let event = vevent(
            "UID:a", "SEQUENCE:\(sequence)", "DTSTAMP:20240101T000000Z", "DTSTART:\(start)",
            "ORGANIZER:mailto:host@example.org", "ATTENDEE;PARTSTAT=NEEDS-ACTION:mailto:guest@example.org")
        return vcalendar("METHOD:REQUEST", event)
    }

    /// A store in which the guest has accepted the invitation with `SEQUENCE:3`.
    private func accepted() throws -> Readings {
        let readings = try Readings(invitation(sequence: 3, start: "20240304T090000Z"))
        let editor = SeriesEditor(now: Zone.utc.date(at: WallTime(Day(2024, 2, 1))), zone: .utc)
        try readings.store.update("a") { series in
            [try editor.answer(series, at: nil, .accepted, as: "guest@example.org")]
        }
        return readings
    }

    @Test func anAnswerLeavesTheSequenceAlone() throws {
        let guest = try accepted()

        let exported = try Readings(bytes: guest.store.icsData())
        try exported.expect(\.event.attendees.first?.answer, [.accepted])
        try exported.expect(\.event.sequence, [3])
    }

    @Test func aHigherSequenceAsksForANewAnswer() throws {
        let guest = try accepted()
        try guest.store.importEvents(from: [ICSInput(invitation(sequence: 4, start: "20240305T090000Z").utf8)])

        let exported = try Readings(bytes: guest.store.icsData())
        try exported.expect(\.startText, ["2024-03-05T09:00Z"])
        try exported.expect(\.event.attendees.first?.answer, [.needsAction])
    }
}
