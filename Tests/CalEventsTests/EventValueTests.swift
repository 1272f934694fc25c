import CalDates
import CalEvents
import Foundation
import Testing

struct EventValueTests {
    @Test func aChangeToACopyLeavesTheOriginal() {
        let original = Event("Lunch", start: .allDay(Day(2014, 9, 2)))
        var copy = original

        copy.summary = "Dinner"
        copy.categories.append("Food")
        #expect(original.summary == "Lunch" && original.categories == [] && copy != original)

        copy.summary = "Lunch"
        copy.categories = []
        #expect(Set([original, copy]).count == 1)
    }
}

struct PropertyTableTests {
    private func storedMembers(of model: some ComponentModel) -> Set<String> {
        Set(Mirror(reflecting: model).children.compactMap(\.label))
    }

    @Test func eachMemberOfAnEventHasARow() {
        let keys = Set(Event.properties.map(\.key))
        #expect(storedMembers(of: Event(uid: "a")) == keys.union(["alarms", "origin"]))
    }

    @Test func eachWrittenMemberOfAToDoHasARow() {
        let keys = Set(ToDo.properties.map(\.key))
        let others = [
            "id", "uid", "calendar", "alarms", "dismissed", "snoozed", "firstOpenInstance", "recurrenceID", "parentUID",
        ]
        #expect(storedMembers(of: ToDo("")) == keys.union(others))
    }

    @Test func anUnknownKeywordIsNotDecoded() throws {
        func event(status: String) throws -> Event {
            let form = #"{"uid":"a","summary":"","start":{"time":"2014-09-02"},"status":"\#(status)"}"#
            return try JSONDecoder().decode(Event.self, from: Data(form.utf8))
        }

        #expect(try event(status: "tentative").status == .tentative)
        #expect(throws: DecodingError.self) { try event(status: "completed") }
    }
}
