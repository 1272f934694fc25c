import CalDates
import CalEvents
import Foundation
import Testing

struct SearchTests {
    @Test func wordsMatchInAnyOrderAndInCategoriesButAWholeTextDoesNeither() {
        var event = Event("Lunch with Sam", start: .allDay(Day(2014, 9, 2)))
        event.categories = ["Café"]

        #expect(SearchQuery(allOf: ["sam", "cafe", " ", "LUNCH"]).matches(event))
        #expect(!SearchQuery(allOf: ["sam", "dinner"]).matches(event))
        #expect(!SearchQuery("sam lunch").matches(event) && !SearchQuery("cafe").matches(event))
    }

    @Test(arguments: [
        ("cafe", "Café", true), ("CAFE\u{301}", "café", true), ("strasse", "Müllerstraße 7", true),
        ("会議", "定例会議", true),
        ("οδοσ", "ΟΔΌΣ", true), ("a b", "a \n b", true), ("か", "が", false), ("a*c", "abc", false), ("a%", "ab", false),
    ])
    func caseAndAccentsAreIgnoredAndNothingIsSpecial(query: String, title: String, matches: Bool) {
        #expect(SearchQuery(query).matches(Event(title, start: .allDay(Day(2014, 9, 2)))) == matches)
    }

    @Test(arguments: [
        ("A  LONG\t\r\ntitle OF Plain words,  Then É", "a long title of plain words, then e\n"),
        ("  会議é が\u{A0} Ⅻ ", " 会議e が xii \n"), ("", "\n"), ("ẞtraße\u{200B}  \u{301} 7", "sstrasse 7\n"),
    ])
    func searchableTextIsFolded(title: String, folded: String) {
        let event = Event(title, start: .allDay(Day(2014, 9, 2)))

        #expect(SearchQuery.searchableText(of: [event, event]) == Array(folded.utf8))
    }

    @Test func rowIsTheOccurrenceThatMatchesAndCancelledEventsAreNotFound() throws {
        var series = Event("Weekly", start: .allDay(Day(2014, 9, 2)), uid: "a")
        series.rules = [RecurrenceRule(.weekly)]

        var special = Event("Weekly with cake", start: .allDay(Day(2014, 9, 9)), uid: "a")
        special.recurrenceID = Event.RecurrenceID(special.start)

        var cancelled = Event("Cake", start: .allDay(Day(2014, 9, 3)), uid: "b")
        cancelled.status = .cancelled

        let found = try EventList([series, special, cancelled])
            .search(SearchQuery("cake"), at: Zone.utc.date(at: WallTime(Day(2015, 1, 1))), in: .utc)
        #expect(found.map(\.days.lowerBound) == [Day(2014, 9, 9)])
    }
}
