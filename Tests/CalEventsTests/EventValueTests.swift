import CalDates
import CalEvents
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
