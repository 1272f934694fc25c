import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

struct DayChangesTests {
    struct Table: DaySectionProvider {
        let day: Day = DayChangesTests.day
        let sections: [DaySection]
    }

    static let day: Day = Day(2014, 9, 2)

    /// Events by their `UID`s, with their hours.
    func table(_ hours: [String: Int]) throws -> DayDataSource {
        let events = hours.map { Event($0.key, start: .utc(WallTime(Self.day, hour: $0.value)), uid: $0.key) }
        return try DayDataSource(EventList(events), day: Self.day, in: .utc)
    }

    /// Does what a table view does: what is not named closes up, in order, around what is.
    func applying(_ changes: DayChanges, to old: [DaySection], reading new: [DaySection]) -> [DaySection] {
        let leaving = Set(changes.deletedRows + changes.movedRows.map(\.from))
        var table = old.indices.filter { !changes.deletedSections.contains($0) }.map { section in
            let rows = old[section].rows.enumerated().filter { !leaving.contains([section, $0.offset]) }
            return DaySection(title: old[section].title, rows: rows.map(\.element))
        }
        for section in changes.insertedSections {
            table.insert(new[section], at: section)
        }

        var arriving = changes.insertedRows.map { (path: $0, row: new[$0[0]].rows[$0[1]]) }
        arriving += changes.movedRows.map { (path: $0.to, row: old[$0.from[0]].rows[$0.from[1]]) }
        for (path, row) in arriving.sorted(by: { $0.path < $1.path }) {
            table[path[0]].rows.insert(row, at: path[1])
        }

        for path in changes.reloadedRows {
            #expect(table[path[0]].rows[path[1]] != new[path[0]].rows[path[1]])
            table[path[0]].rows[path[1]] = new[path[0]].rows[path[1]]
        }
        return table
    }

    @Test func anEventWhoseTimeWasEditedMoves() throws {
        let old = try table(["a": 8, "b": 9, "c": 19])
        for (hours, from, to) in [
            (["a": 10, "b": 9, "c": 19], [0, 0] as IndexPath, [0, 1] as IndexPath),
            (["a": 8, "b": 7, "c": 19], [0, 1], [0, 0]), (["a": 20, "b": 9, "c": 19], [0, 0], [1, 1]),
        ] {
            let changes = try table(hours).changes(from: old)
            #expect(changes.movedRows.map { [$0.from, $0.to] } == [[from, to]])
            #expect(changes.reloadedRows == [to])
            #expect(changes.insertedRows + changes.deletedRows == [])
        }
    }

    @Test func rowsThatOnlyShiftDoNotMove() throws {
        let changes = try table(["new": 6, "b": 10, "c": 13]).changes(from: table(["a": 7, "z": 8, "b": 9, "c": 19]))
        #expect(changes.deletedRows == [[0, 0], [0, 1]])
        #expect(changes.insertedRows == [[0, 0]])
        #expect(changes.reloadedRows == [[0, 1]])
        #expect(changes.movedRows == [])
        #expect(changes.deletedSections == [1])
        #expect(changes.insertedSections == [1])
    }

    @Test(arguments: 0..<4)
    func applyingTheChangesGivesTheNewTable(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let names = (0..<8).map { "event \($0)" }
        let rows = try [8, 9].flatMap { hour in
            try table(Dictionary(uniqueKeysWithValues: names.map { ($0, hour) })).sections[0].rows
        }

        // Another provider may repeat rows and titles, leave sections empty, and put all in any order.
        func randomTable() -> Table {
            let sections = (0..<random.int(0...4)).map { _ in
                DaySection(
                    title: random.pick(["A", "B", "C"]), rows: (0..<random.int(0...7)).map { _ in random.pick(rows) })
            }
            return Table(sections: sections)
        }

        for _ in 0..<200 {
            let old = randomTable()
            let new = randomTable()
            let changes = new.changes(from: old)

            #expect(applying(changes, to: old.sections, reading: new.sections) == new.sections)
            #expect(changes.movedRows.allSatisfy { !changes.deletedSections.contains($0.from[0]) })
            #expect(changes.movedRows.allSatisfy { !changes.insertedSections.contains($0.to[0]) })
            #expect(new.changes(from: new).isEmpty)
        }
    }
}
