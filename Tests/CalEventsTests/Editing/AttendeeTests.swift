import CalDates
import CalEvents
import Testing

struct AttendeeTests {
    private let bench: EditingBench
    private var series: EventSeries

    init() throws {
        bench = try EditingBench()
        series = try bench.series("DAILY;COUNT=3", from: "09-01T09:00")
        series.main?.attendees = [Participant(address: "bo@example.org", name: "Bo", answer: .accepted)]
    }

    @Test(arguments: [
        (EditScope.this, [false, true, false]), (.following, [false, true, true]), (.all, [true, true, true]),
    ])
    func detailsAndMovesReachTheirScope(scope: EditScope, reached: [Bool]) throws {
        var changes = EventChanges()
        changes.categories = ["work"]
        changes.status = .tentative
        changes.transparency = .transparent
        changes.organizer = Participant(address: "ann@example.org")
        changes.attendees = ["BO@example.org", "cy@example.org", "cy@example.org"].map { Participant(address: $0) }

        let events = try events(after: changes, scope: scope)
        #expect(events.map { $0.categories == ["work"] } == reached)
        #expect(events.map { $0.status == .tentative } == reached)
        #expect(events.map { !$0.isBusy } == reached)
        #expect(events.map { $0.organizer != nil } == reached)
        #expect(events.map { $0.attendees.count == 2 } == reached)
        #expect(events.allSatisfy { $0.attendees.first == series.main?.attendees.first })

        let moved = try self.events(after: EventChanges(start: bench.at("09-02T10:00")), scope: scope)
        #expect(moved.map { $0.attendees[0].answer == .needsAction } == reached)
    }

    @Test func aGuestWhoMovesAnInvitationResetsNoAnswer() throws {
        var invitation = series
        invitation.main?.organizer = Participant(address: "ann@example.org")

        let moved = try bench.move(invitation, on: "09-02", .all, to: "09-02T10:00")
        #expect(moved.main?.attendees.map(\.answer) == [.accepted])
    }

    @Test(arguments: ["", "ann", "a@b@c", "a@x.org b@x.org", "A <a@x.org>, B <b@x.org>", "a@x.org\nBcc: b", "@x.org"])
    func anythingButOneAddressIsRefused(text: String) {
        expectRefusal(.invalidEdit, saying: "not one mail address") { try Participant(parsing: text) }
    }

    private func events(after changes: EventChanges, scope: EditScope) throws -> [Event] {
        let second = try bench.occurrence(of: series, on: "09-02")
        let edited = try bench.editor.edit(series, at: second, scope: scope, changes)
        return try edited.flatMap(bench.occurrences(of:)).map(\.event)
    }
}
