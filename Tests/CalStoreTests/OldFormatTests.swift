import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

/// A store that format 1 wrote, which every later version must open whole. The file is never made again.
///
/// It holds the samples, a to-do, a zone of its own, a cancelled occurrence and an edit.
struct OldFormatTests {
    private let test: TestStore

    init() throws {
        test = try TestStore()
        try Self.fixture("db").write(to: test.url)
    }

    @Test func itExportsTheSameBytes() throws {
        #expect(try test.store.icsData() == Self.fixture("ics"))
    }

    @Test func itHasTheSameOccurrences() throws {
        let lines = try test.store.agenda(for: Month(2014, 9).days, in: .utc).occurrences.map {
            "\($0.seriesID) \(Zone.utc.timestamp(for: $0.start).prefix($0.isAllDay ? 10 : 16)) \($0.summary)\n"
        }
        #expect(try lines.joined() == String(decoding: Self.fixture("txt"), as: UTF8.self))
    }

    @Test func itCanBeSearched() throws {
        let found = try test.store.series(matching: SearchQuery("zurich"))
        #expect(found.map(\.uid).sorted() == ["budget-2015@example.org", "night-train@example.org"])
    }

    @Test func itsHistoryCanBeUndone() throws {
        let ferries = { try test.titles().filter { $0 == "Ferry" }.count }
        #expect(try test.store.undo() == "editing \"Budget 2015\"")
        #expect(try test.store.series(identifiedBy: "budget-2015@example.org").summary == "Budget 2015")
        #expect(try ferries() == 2)
        #expect(try test.store.undo() == "the import of cancel.ics" && ferries() == 3)
        #expect(try test.store.undo() == "the import of extra.ics" && ferries() == 0)
        #expect(try test.store.undo() == "the import of 3 files" && test.store.calendars().isEmpty)
    }

    private static func fixture(_ suffix: String) throws -> Data {
        try Data(contentsOf: Fixtures.root.appendingPathComponent("Tests/CalStoreTests/Fixtures/format-1.\(suffix)"))
    }
}
