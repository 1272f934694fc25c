import CalDates
import CalEvents
import CalStore
import CalSync
import Foundation
import TestSupport
import Testing

struct ToDoSyncTests {
    private let folder: ScratchFolder
    private let laptop: Device
    private let phone: Device

    init() async throws {
        folder = try ScratchFolder()
        let toDo = "UID:a\nDTSTAMP:20240101T000000Z\nSUMMARY:Bins\nDUE;VALUE=DATE:20300107\nRRULE:FREQ=WEEKLY"
        try folder.write(Fixtures.toDos(toDo), to: "lists/Home/a.ics")
        try folder.write(Device.event("b"), to: "lists/Work/b.ics")

        laptop = try Device()
        phone = try Device()
        try await laptop.synchronizer.connect(to: folder["lists"].path)
        try await phone.synchronizer.connect(to: folder["lists"].path)
    }

    @Test func finishingHereAndRenamingThereBothCount() async throws {
        try laptop.store.completeToDo("a", in: .utc)
        try laptop.store.add(ToDo("Milk"), to: "Home")
        try phone.store.updateToDo("a") { $0.summary = "Glass" }

        #expect(try await laptop.sync().summary == "pushed 2")
        #expect(try await phone.sync().summary == "pulled 1, merged 1")
        #expect(try await laptop.sync().summary == "pulled 1")
        for device in [laptop, phone] {
            let toDos = try device.store.openToDos(in: .utc)
            #expect(toDos.map(\.summary) == ["Glass", "Milk"] && toDos[0].due == .allDay(Day(2030, 1, 14)))
        }
    }

    @Test func aMoveDeletesThereAndCreatesThereAndSoDoesItsUndoing() async throws {
        try laptop.store.move("a", to: "Work")

        #expect(try await laptop.sync().summary == "pushed 1, removedThere 1")
        #expect(try await phone.sync().summary == "pulled 1, removedHere 1")
        #expect(try phone.store.toDos().map(\.calendar) == ["Work"])

        try laptop.store.undo()
        try await laptop.sync()
        try await phone.sync()

        #expect(try phone.store.toDos().map(\.calendar) == ["Home"])
    }

    @Test func aMoveWaitsForAConflictToBeResolved() async throws {
        try laptop.store.updateToDo("a") { $0.summary = "Paper" }
        try phone.store.updateToDo("a") { $0.summary = "Glass" }
        try await laptop.sync()

        #expect(try await phone.sync().counts.conflicts == 1)
        #expect(throws: EventError.self) { try phone.store.move("a", to: "Work") }
    }

    @Test func aReadOnlyCalendarRefusesEveryChange() async throws {
        let text = Fixtures.toDos("UID:c\nDTSTAMP:20240101T000000Z\nSUMMARY:Theirs")
        let device = try Device(Wire { _ in HTTPResponse(status: 200, body: Array(text.utf8)) })
        try await device.synchronizer.subscribe(to: "https://example.org/tasks.ics")
        let store = device.store
        let feed = try store.toDo(identifiedBy: "c").calendar
        try store.add(ToDo("Mine", uid: "d"))

        let changes: [() throws -> Void] = [
            { try store.add(ToDo("New"), to: feed) }, { try store.updateToDo("c") { $0.priority = 1 } },
            { try store.completeToDo("c", in: .utc) }, { try store.deleteToDo("c") },
            { try store.move("c", to: "default") }, { try store.move("d", to: feed) },
        ]
        for change in changes {
            #expect(#expect(throws: StoreError.self, performing: change)?.kind == .readOnly)
        }
    }
}
