import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

@testable import CalICS

struct ThreeWayMergeTests {
    private static let start: String = "DTSTART:20240304T090000Z"
    private static let daily: String = "\(start)\nRRULE:FREQ=DAILY;COUNT=3\nSUMMARY:Daily"

    @Test func changesToDifferentPropertiesAreJoined() throws {
        let merge = try merge(
            base: ["\(Self.start)\nSUMMARY:Old\nDESCRIPTION:Notes"],
            mine: ["\(Self.start)\nSUMMARY:Mine"],
            theirs: ["x-odd;P=\"a\":b\n\(Self.start)\nSUMMARY:Old\nDESCRIPTION:Notes\nLOCATION:Hall"])

        #expect(merge.lines.withoutStamps == ["UID:a", "x-odd;P=\"a\":b", Self.start, "SUMMARY:Mine", "LOCATION:Hall"])
        #expect(merge.conflicts == [])
    }

    @Test(arguments: [("SUMMARY:Theirs", ["SUMMARY"]), ("SUMMARY:Mine", [])])
    func theirValueCountsWhereBothChangedOneProperty(theirs: String, conflicts: [String]) throws {
        let merge = try merge(
            base: ["\(Self.start)\nSUMMARY:Old"], mine: ["\(Self.start)\nSUMMARY:Mine"],
            theirs: ["\(Self.start)\n\(theirs)"])

        #expect(merge.lines.contains(theirs))
        #expect(merge.conflicts == Set(conflicts))
    }

    @Test func anotherSpellingIsNoChange() throws {
        let merge = try merge(
            base: ["\(Self.start)\nRRULE:FREQ=DAILY;COUNT=3\nLOCATION;A=1;B=2:x\\,y"],
            mine: ["\(Self.start)\nRRULE:FREQ=DAILY;COUNT=5\nLOCATION:Mine"],
            theirs: ["LOCATION;B=\"2\";A=1:x,y\nRRULE:COUNT=3;FREQ=DAILY\n\(Self.start)"])

        #expect(merge.item.events.first?.location == "Mine")
        #expect(merge.starts.count == 5 && merge.conflicts == [])
    }

    @Test func startEndAndRuleAreOneProperty() throws {
        let merge = try merge(
            base: ["\(Self.start)\nDURATION:PT1H"], mine: ["\(Self.start)\nDURATION:PT3H"],
            theirs: ["DTSTART:20240304T080000Z\nDURATION:PT1H"])

        #expect(merge.lines.withoutStamps == ["UID:a", "DTSTART:20240304T080000Z", "DURATION:PT1H"])
        #expect(merge.conflicts == ["DTSTART"])
    }

    @Test func stampsNeverConflictAndTheLaterCount() throws {
        let merge = try merge(
            base: [Self.start],
            mine: ["\(Self.start)\nSUMMARY:Mine\nSEQUENCE:1\nLAST-MODIFIED:20240202T000000Z"],
            theirs: ["\(Self.start)\nSEQUENCE:7\nLAST-MODIFIED:20240201T000000Z"])

        #expect(merge.lines.contains("SEQUENCE:7") && merge.lines.contains("LAST-MODIFIED:20240202T000001Z"))
        #expect(merge.conflicts == [])
    }

    @Test func attendeesMergeOneByOneAndByParameter() throws {
        let merge = try merge(
            base: ["\(Self.start)\nATTENDEE:mailto:me@x\nATTENDEE:mailto:kim@x\nATTENDEE:mailto:lou@x"],
            mine: [
                "\(Self.start)\nATTENDEE;PARTSTAT=ACCEPTED:mailto:me@x\nATTENDEE:mailto:kim@x\nATTENDEE:mailto:lou@x"
            ],
            theirs: ["\(Self.start)\nATTENDEE:mailto:new@x\nATTENDEE:mailto:kim@x\nATTENDEE;ROLE=CHAIR:mailto:me@x"])

        let attendees = merge.item.events[0].attendees.map { "\($0.email) \($0.answer) \($0.role)" }
        #expect(attendees == ["new@x needsAction required", "kim@x needsAction required", "me@x accepted chair"])
        #expect(merge.conflicts == [])
    }

    @Test func exclusionsMergeOneByOne() throws {
        let merge = try merge(
            base: ["\(Self.daily)\nEXDATE:20240304T090000Z"],
            mine: ["\(Self.daily)\nEXDATE:20240305T090000Z"],
            theirs: ["\(Self.daily)\nEXDATE:20240304T090000Z,20240306T090000Z"])

        #expect(merge.starts == ["04T09 Daily"])
    }

    @Test func myAlarmsStayBesideTheirNewTitle() throws {
        let alarm = "BEGIN:VALARM\nACTION:DISPLAY\nTRIGGER:-PT5M\nEND:VALARM"
        let merge = try merge(
            base: [Self.start], mine: ["\(Self.start)\n\(alarm)"], theirs: ["\(Self.start)\nSUMMARY:Theirs"])

        #expect(merge.item.events.map { "\($0.summary) \($0.alarms.count)" } == ["Theirs 1"])
    }

    @Test func aChangeToTheSeriesReachesTheOtherSidesNewOverride() throws {
        let merge = try merge(
            base: [Self.daily],
            mine: [Self.daily, Self.override("05", at: "11", title: "Daily"), Self.override("06", title: "Own")],
            theirs: [Self.daily.replacing("Daily", with: "Renamed")])

        #expect(merge.starts == ["04T09 Renamed", "05T11 Renamed", "06T09 Own"])
        #expect(merge.conflicts == [])
    }

    @Test func exceptionsFollowTheOtherSidesMove() throws {
        let moved = [Self.daily.replacing("T09", with: "T10")]
        let excepted = ["\(Self.daily)\nEXDATE:20240305T090000Z", Self.override("06", title: "Own")]

        #expect(try merge(base: [Self.daily], mine: excepted, theirs: moved).starts == ["04T10 Daily", "06T10 Own"])
        #expect(try merge(base: [Self.daily], mine: moved, theirs: excepted).starts == ["04T10 Daily", "06T10 Own"])
    }

    @Test func anEditedOccurrenceBeatsItsDeletion() throws {
        let deleted = ["\(Self.daily)\nEXDATE:20240305T090000Z,20240306T090000Z"]
        let edited = [Self.daily, Self.override("05", title: "Own")]

        for merge in [
            try merge(base: [Self.daily], mine: deleted, theirs: edited),
            try merge(base: [Self.daily], mine: edited, theirs: deleted),
        ] {
            #expect(merge.starts == ["04T09 Daily", "05T09 Own"])
            #expect(merge.item.events[0].excludedDates.count == 1)
        }
    }

    @Test func anOverrideThatOnlyOneSideTouchedCanBeRemoved() throws {
        let base = [Self.daily, Self.override("05", title: "Own"), Self.override("06", title: "Own")]

        let merge = try merge(base: base, mine: ["\(Self.daily)\nEXDATE:20240306T090000Z"], theirs: base)

        #expect(merge.starts == ["04T09 Daily", "05T09 Daily"])
        #expect(merge.item.events.count == 1)
    }

    @Test func anEditBeatsTheDeletionOfTheWholeSeries() throws {
        let edited = [Self.daily, Self.override("05", title: "Own")]

        #expect(try merge(base: [Self.daily], mine: [], theirs: edited).item.events.count == 2)
        #expect(try merge(base: [Self.daily], mine: edited, theirs: []).item.events.count == 2)
        #expect(try merge(base: [Self.daily], mine: [], theirs: [Self.daily]).item.events.isEmpty)
        #expect(try merge(base: [Self.daily], mine: [Self.daily], theirs: []).item.events.isEmpty)
    }

    private static func override(_ day: String, at hour: String = "09", title: String) -> String {
        "RECURRENCE-ID:202403\(day)T090000Z\nDTSTART:202403\(day)T\(hour)0000Z\nSUMMARY:\(title)"
    }

    private func merge(base: [String], mine: [String], theirs: [String]) throws -> ThreeWayMerge {
        try ThreeWayMerge(base: item(base), mine: item(mine), theirs: item(theirs))
    }

    private func item(_ events: [String]) -> CalendarItem {
        let texts = events.map { lines in
            let text = "BEGIN:VEVENT\nUID:a\nDTSTAMP:20240101T000000Z\n\(lines)\nEND:VEVENT\n"
            return SourceText(Component(text: Array(text.utf8)).text, usage: ZoneUsage())
        }
        return ItemReader(zones: Fixtures.zones).item(uid: "a", from: ItemText(shown: texts))
    }
}

extension ThreeWayMerge {
    /// The first component's lines, without its frame.
    fileprivate var lines: [String] {
        let all = String(decoding: item.sources[0].bytes, as: UTF8.self).components(separatedBy: "\r\n")
        return all.dropFirst().dropLast(2)
    }

    /// The day, hour and title of each occurrence.
    fileprivate var starts: [String] {
        guard let series = item.series(id: "", calendar: "") else { return [] }
        return series.occurrences(in: .utc).map { occurrence in
            "\(Zone.utc.timestamp(for: occurrence.start).dropFirst(8).prefix(5)) \(occurrence.summary)"
        }
    }
}

extension [String] {
    fileprivate var withoutStamps: [String] { filter { !$0.hasPrefix("DTSTAMP") && !$0.hasPrefix("LAST-MODIFIED") } }
}
