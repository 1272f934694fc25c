import CalDates
import CalEvents
import Foundation
import Testing

@testable import CalTerminal

struct BrowserMeetingTests {
    private static let day = Day(2014, 9, 10)
    private static let toAttendees = Sent.backTab + Sent.backTab

    private let workspace = FakeWorkspace()

    @Test func theFormInvitesPeopleAndSaysWhoIsBusy() throws {
        workspace.hold([
            Event("Dentist", start: .utc(WallTime(Self.day, hour: 9)), end: .duration(EventDuration(hours: 1)))
        ])
        workspace.availability = .waiting
        var browser = try Browser(focus: Self.day, workspace: workspace)
        browser.size = TerminalSize(columns: 200, rows: 24)

        browser.type("AReview\(Self.toAttendees)bo@a.org, Cy <cy@a.org>, gus@a.org")
        #expect(browser.has("You have \"Dentist\"; asking who is busy"))

        workspace.availability = .known([availability("bo@a.org", busyAt: 9), availability("cy@a.org", busyAt: 10)])
        #expect(browser.has("busy: bo@a.org; unknown: gus@a.org; free: cy@a.org"))

        browser.type("\r")
        #expect(workspace.series.last?.main?.attendees.map(\.email) == ["bo@a.org", "cy@a.org", "gus@a.org"])
    }

    @Test func aMeetingDoesNotMakeItsOwnAttendeesLookBusy() throws {
        var event = Event("Review", start: .utc(WallTime(Self.day, hour: 9)), end: .duration(EventDuration(hours: 1)))
        event.attendees = [Participant(address: "bo@a.org")]
        workspace.hold([event])
        workspace.availability = .known([availability("bo@a.org", busyAt: 9)])
        var browser = try Browser(focus: Self.day, workspace: workspace)

        browser.type("e")
        #expect(browser.has("Free: bo@a.org"))
    }

    @Test(arguments: [true, false]) func theTimesOfAFormAreInItsZone(isNew: Bool) throws {
        workspace.hold([
            Event("Call", start: .utc(WallTime(Self.day, hour: 9)), end: .duration(EventDuration(hours: 1)))
        ])
        var browser = try Browser(focus: Self.day, workspace: workspace)

        browser.type("\(isNew ? "y" : "e")\(Sent.backTab)\(Sent.clearLine)Asia/Tokio\r")
        #expect(browser.has("did you mean Asia/Tokyo"))
        browser.type("\(Sent.clearLine)Asia/Tokyo\r")
        #expect(workspace.series.last?.main?.start.zone?.identifier == "Asia/Tokyo")
        #expect(try workspace.listing(Self.day...Self.day).first == "2014-09-10 00:00 60 Call")
    }

    @Test(arguments: [
        "https://meet.jit.si/a": true, "https://example.org/": true, "file:///etc/passwd": false, "-x": false,
    ])
    func onlyAWebAddressIsOpened(link: String, isOpened: Bool) throws {
        var event = Event("Call", start: .allDay(Self.day))
        event.url = link
        workspace.hold([event])
        var browser = try Browser(focus: Self.day, workspace: workspace)

        browser.type("o")
        #expect(workspace.openedLinks == (isOpened ? [link] : []))
    }

    private func availability(_ name: String, busyAt hour: Int) -> Availability {
        let start = Zone.utc.date(at: WallTime(Self.day))
        return Availability(
            name, known: [DateInterval(start: start, duration: 86400)],
            busy: [DateInterval(start: start + Double(hour) * 3600, duration: 3600)])
    }
}
