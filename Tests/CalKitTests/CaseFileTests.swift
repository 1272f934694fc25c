import CalKit
import Foundation
import TestSupport
import Testing

/// Runs the files in `Cases`.
///
/// Each folder there holds pairs of `NAME.ics` and `NAME.json`, which is an ``Answer``. A row of `rrules.tsv` has a
/// floating start, a rule and its first occurrences.
struct CaseFileTests {
    /// The occurrences that a viewer in `tz` sees from one day to another.
    private struct Answer: Decodable {
        /// That of the file, if it is not UTF-8.
        let encoding: String?
        let tz: String
        let from: Day
        let to: Day
        let occurrences: [Row]
    }

    /// Times are in UTC, or dates. `uid` is `nil` for an event whose file gives it none.
    private struct Row: Decodable {
        let uid: String?
        let summary: String
        let start: String
        let end: String

        var text: String { "\(start)/\(end) \(uid ?? "(no UID)") \(summary)" }
    }

    private static let folder: URL = Fixtures.root.appending(path: "Tests/CalKitTests/Cases")
    /// A row with fewer occurrences than this lists all that its rule has before ``lastDayOfRules``.
    private static let occurrencesPerRule: Int = 12
    private static let lastDayOfRules: Day = Day(2199, 12, 31)

    /// Such as `reported/no-uid`.
    private static func caseNames() throws -> [String] {
        let paths = try FileManager.default.subpathsOfDirectory(atPath: folder.path)
        let calendars = paths.filter { $0.hasSuffix(".ics") }
        return calendars.map { String($0.dropLast(".ics".count)) }.sorted()
    }

    /// Loads a calendar file, in the encoding that its answer names, if it has one.
    static func inputs(at file: URL) throws -> [ICSInput] {
        let json = try? Data(contentsOf: file.deletingPathExtension().appendingPathExtension("json"))
        let answer = try json.map { try JSONDecoder().decode(Answer.self, from: $0) }
        return try ICSInput.load(contentsOf: file, encoding: answer?.encoding)
    }

    @Test func thereAreCases() throws {
        #expect(try !Self.caseNames().isEmpty)
    }

    @Test(arguments: try caseNames())
    func aCaseHasItsAnswer(name: String) throws {
        let json = try Data(contentsOf: Self.folder.appending(path: name + ".json"))
        let answer = try JSONDecoder().decode(Answer.self, from: json)
        let viewer = try Fixtures.zone(answer.tz)
        let knownUIDs = Set(answer.occurrences.compactMap(\.uid))

        let inputs = try Self.inputs(at: Self.folder.appending(path: name + ".ics"))
        let readings = try Readings(inputs: inputs)

        try readings.expect(answer.occurrences.map(\.text).sorted()) { source in
            let occurrences = try source.agenda(for: answer.from...answer.to, in: viewer).occurrences
            return occurrences.map { row(for: $0, knownUIDs: knownUIDs).text }.sorted()
        }
        readings.export.expectWellFormed()
        #expect(try readings.store.importEvents(from: inputs).added == 0, "a second import")
    }

    @Test func eachRuleOfTheTableHasItsOccurrences() throws {
        let table = try String(contentsOf: Self.folder.appending(path: "rrules.tsv"), encoding: .utf8)
        let rows = table.split(whereSeparator: \.isNewline)
        #expect(!rows.isEmpty)

        for row in rows {
            let fields = row.components(separatedBy: "\t")
            try #require(fields.count == 3)
            let expected = fields[2].components(separatedBy: ",")

            let event = vevent("UID:a", "DTSTART:\(fields[0])", "RRULE:\(fields[1])")
            let file = try ICSFile(text: vcalendar(event), zones: Fixtures.zones)
            let days = Day.supported.lowerBound...Self.lastDayOfRules
            let agenda = try file.agenda(for: days, in: .utc, limit: Self.occurrencesPerRule)

            #expect(agenda.occurrences.map(compactStart) == expected, "\(fields[1]) from \(fields[0])")
        }
    }

    private func row(for occurrence: Occurrence, knownUIDs: Set<String>) -> Row {
        // Any other UID was made up for an event that had none.
        let uid = knownUIDs.first { $0 == occurrence.event.uid }
        guard !occurrence.isAllDay else {
            return Row(uid: uid, summary: occurrence.summary, start: occurrence.startText, end: occurrence.endText)
        }

        let start = Zone.utc.wallTime(at: occurrence.start)
        let end = Zone.utc.wallTime(at: occurrence.end)
        return Row(uid: uid, summary: occurrence.summary, start: "\(start)Z", end: "\(end)Z")
    }

    /// `20240304T090000`.
    private func compactStart(of occurrence: Occurrence) -> String {
        Zone.utc.wallTime(at: occurrence.start).description.filter { $0 != "-" && $0 != ":" }
    }
}
