import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

struct VersionTests {
    private static let guests: String = "ATTENDEE:mailto:ann@example.org\nATTENDEE:mailto:bob@example.org"
    private static let request: String = message("REQUEST", "\(basics)\nRRULE:FREQ=DAILY;COUNT=3\n\(guests)", 1)

    private static func message(_ method: String, _ lines: String, _ sequence: Int) -> String {
        Fixtures.calendar("\(lines)\nSEQUENCE:\(sequence)\nDTSTAMP:20240101T000000Z", header: "METHOD:\(method)")
    }

    private static func reply(_ name: String, _ answer: String, _ sequence: Int, lines: String = "UID:a") -> String {
        message("REPLY", "\(lines)\nSUMMARY:Re\nATTENDEE;PARTSTAT=\(answer):mailto:\(name)@example.org", sequence)
    }

    private func inEveryOrder(_ texts: String...) throws -> [ICSFile] {
        func orders(_ rest: [String]) -> [[String]] {
            guard !rest.isEmpty else { return [[]] }
            return rest.flatMap { first in
                orders(rest.filter { $0 != first }).map { [first] + $0 }
            }
        }
        return try orders(texts).map { try read($0) }
    }

    @Test(arguments: [
        ("SEQUENCE:2\nDTSTAMP:20240101T000000Z", "SEQUENCE:1\nDTSTAMP:20240201T000000Z"),
        ("LAST-MODIFIED:20240102T000000Z", "LAST-MODIFIED:20240101T000000Z\nDTSTAMP:20240201T000000Z"),
        ("DTSTAMP:20240102T000000Z", "DTSTAMP:20240101T000000Z"),
    ])
    func theNewerVersionWins(newer: String, older: String) throws {
        let texts = ["New\n\(newer)", "Old\n\(older)"].map { Fixtures.calendar("\(basics)\nSUMMARY:\($0)") }

        for file in try inEveryOrder(texts[0], texts[1]) {
            #expect(file.events.map(\.summary) == ["New"])
        }
    }

    @Test func ofEqualVersionsTheLastWins() throws {
        let file = try read(Fixtures.calendar("\(basics)\nSUMMARY:First", "\(basics)\nSUMMARY:Last"))

        #expect(file.events.map(\.summary) == ["Last"])
        #expect(file.report.added == 1 && file.report.stale == 1)
    }

    @Test func overridesMatchByInstant() throws {
        let old = Self.message("REQUEST", "UID:a\nRECURRENCE-ID:20240305T090000Z\nDTSTART:20240305T100000Z", 1)
        let id = "RECURRENCE-ID;TZID=Asia/Tokyo:20240305T180000"
        let new = Self.message("REQUEST", "UID:a\n\(id)\nDTSTART:20240305T110000Z", 2)

        for file in try inEveryOrder(Self.request, old, new) {
            #expect(try file.starts() == ["03-04T09:00", "03-05T11:00", "03-06T09:00"])
        }
    }

    @Test(arguments: [(0, 3), (2, 0)])
    func aCancellationIsAVersion(sequence: Int, count: Int) throws {
        let cancel = Self.message("CANCEL", "UID:a", sequence)

        for file in try inEveryOrder(Self.request, cancel, Self.reply("ann", "ACCEPTED", 1)) {
            #expect(try file.starts().count == count)
            #expect(try file.readAgain().starts().count == count)
            #expect(try file.lines().contains("STATUS:CANCELLED") == (count == 0))
            #expect(try !file.exported().contains("METHOD"))
        }
    }

    @Test func messagesAmountToTheSameInEveryOrder() throws {
        let cancel = Self.message("CANCEL", "UID:a\nRECURRENCE-ID:20240305T090000Z", 2)
        let files = try inEveryOrder(
            Self.request, cancel, Self.reply("ann", "ACCEPTED", 1), Self.reply("bob", "DECLINED", 0))

        for file in files {
            #expect(try file.starts() == ["03-04T09:00", "03-06T09:00"])
            #expect(file.events.first?.attendees.map(\.answer) == [.accepted, .needsAction])
            #expect(file.events.first?.summary == "")
        }
        #expect(try Set(files.map { try $0.exported() }).count == 1)
    }

    @Test func aReplyMayAnswerOneOccurrence() throws {
        let reply = Self.reply("bob", "DECLINED", 1, lines: "UID:a\nRECURRENCE-ID:20240305T090000Z")

        for file in try inEveryOrder(Self.request, reply) {
            let found = try file.agenda(for: Month(2024, 3).days, in: .utc).occurrences
            #expect(found.map { $0.event.attendees.last?.answer } == [.needsAction, .declined, .needsAction])
        }
    }

    @Test func aReplyToAnUnknownEventIsAnEvent() throws {
        #expect(try read(Self.reply("ann", "ACCEPTED", 0, lines: basics)).starts() == ["03-04T09:00"])
    }

    @Test func aLoneCancellationGainsAStart() throws {
        #expect(try read(Self.message("CANCEL", "UID:a", 1)).lines().contains("DTSTART:20240101T000000Z"))
    }
}
