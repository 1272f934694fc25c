import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

struct RedoTests {
    let test: TestStore
    let one: String = TestStore.event("a", "One")

    init() throws {
        test = try TestStore()
    }

    @Test func aMissingStoreHasNoHistoryAndStaysMissing() throws {
        #expect(try test.store.history() == [])
        #expect(try test.store.latestChange() == 0)
        #expect(#expect(throws: StoreError.self) { try test.store.redo() }?.message == "there is nothing to redo")
        #expect(!test.store.exists)
    }

    @Test func aSyncNeitherEndsARedoNorIsLostByIt() throws {
        try test.syncing(Fixtures.calendar(one))
        try test.edit(EventChanges(summary: "Mine"))
        try test.store.undo()
        try test.syncing(Fixtures.calendar(TestStore.event("a", "One", more: "LOCATION:Hall")))

        #expect(try test.store.redo() == "editing \"One\"")
        #expect(try test.occurrences().map { [$0.summary, $0.location] } == [["Mine", "Hall"]])
        #expect(try test.store.history() == [HistoryStep(label: "editing \"One\"", date: TestStore.now)])

        try test.store.undo()
        #expect(try test.occurrences().map { [$0.summary, $0.location] } == [["One", "Hall"]])
    }

    @Test func aSyncedCalendarIsRemovedAgainAndNotJustEmptied() throws {
        try test.syncing(Fixtures.calendar(one), into: "Work")
        try test.store.removeCalendar("Work")
        try test.store.undo()
        try test.connect().execute(
            """
            INSERT INTO remote (id, name, kind, url, settings) VALUES (1, 'far', 'vdir', 'far', '{}');
            INSERT INTO link (calendar, remote, href, is_read_only) VALUES (1, 1, 'work', 0)
            """)

        try test.store.redo()

        #expect(try test.store.calendars() == [])
    }

    @Test func goingBackAndForthKeepsNoOldText() throws {
        try test.importing(Fixtures.calendar(one))
        for _ in 0..<5 {
            try test.store.undo()
            try test.store.redo()
        }

        #expect(try test.connect().integer("SELECT count(*) FROM revision") == 1)
        #expect(try test.store.latestChange() == 11)
    }

    /// The model is two stacks of all that the store showed.
    @Test(arguments: 1...6) func randomStepsAgreeWithAModel(seed: Int) throws {
        var generator = SeededGenerator(seed: seed)
        var undoable: [(label: String, before: [String])] = []
        var redoable: [(label: String, after: [String])] = []

        for number in 0..<70 {
            let state = try contents()
            switch Int.random(in: 0..<10, using: &generator) {
            case 0..<4:
                let step = undoable.popLast()
                #expect((try? test.store.undo()) == step?.label)
                #expect(try contents() == step?.before ?? state)
                if let step {
                    redoable.append((step.label, state))
                }
            case 4..<7:
                let step = redoable.popLast()
                #expect((try? test.store.redo()) == step?.label)
                #expect(try contents() == step?.after ?? state)
                if let step {
                    undoable.append((step.label, state))
                }
            default:
                try makeStep(number, using: &generator)
                undoable.append((try #require(test.store.history().first).label, state))
                redoable = []
            }
            #expect(try test.store.history().map(\.label) == undoable.map(\.label).reversed())
        }
        #expect(try test.store.verify().faults == [])
    }

    private func contents() throws -> [String] {
        try test.store.calendars().map { "\($0)" } + test.occurrences().map(\.seriesID) + test.exportedLines()
    }

    private func makeStep(_ number: Int, using generator: inout SeededGenerator) throws {
        let chosen = try test.occurrences().randomElement(using: &generator)
        switch (chosen, Int.random(in: 0..<8, using: &generator)) {
        case (let chosen?, 0...2):
            try test.store.update(chosen.seriesID) {
                try test.editor.edit($0, at: nil, scope: .all, EventChanges(summary: "Edit \(number)"))
            }
        case (let chosen?, 3):
            try test.delete(chosen.seriesID)
        case (let chosen?, 4):
            try test.store.renameCalendar(chosen.calendar, to: "Renamed \(number)")
        case (let chosen?, 5):
            try test.store.removeCalendar(chosen.calendar)
        default:
            let event = TestStore.event("u\(number)", "Event \(number)", day: 1 + number % 28)
            try test.importing(Fixtures.calendar(event), ImportOptions(calendar: "Calendar \(number % 2)"))
        }
    }
}
