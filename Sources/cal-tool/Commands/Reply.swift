import CalKit
import CalSupport

extension Option {
    fileprivate static let attendee: Option = Option("as", "ADDRESS", help: "Your address among the attendees")
}

extension Command {
    private static let answers: [String: Participant.Answer] = [
        "accept": .accepted, "decline": .declined, "tentative": .tentative,
    ]

    static let reply: Command = Command(
        name: "reply", summary: "Answer an invitation, and print the reply to send",
        operands: Operands("ID accept|decline|tentative", count: 2...2), options: [.attendee, .on],
        details: "The answer is for every occurrence, unless --on names one. Nothing is sent.",
        example: "reply k3f9a2 accept --as me@example.org > reply.ics"
    ) { context in
        let word = context.arguments.operands[1]
        guard let answer = answers[word] else {
            throw Failure.usage("the answer is accept, decline or tentative, not \(word.quoted)")
        }
        guard let address = context.arguments[.attendee] else {
            throw Failure.usage("reply needs --as ADDRESS, your address among the attendees")
        }
        var (text, hasOrganizer) = ("", true)
        try context.changeNamedSeries(action: "answering") { series in
            let occurrence = try context.namedOccurrence(in: series)
            let answered = try context.editor.answer(series, at: occurrence, answer, as: address)
            let events = try context.namedOccurrence(in: answered).map { [$0.event] } ?? answered.events
            text = try InvitationReply(for: events, from: address, now: context.now, zones: context.zones).text
            hasOrganizer = events.contains { $0.organizer != nil }
            return [answered]
        }
        if !hasOrganizer { context.console.note("cal-tool: the event names no organizer to send this reply to") }
        guard !context.wantsJSON else { return try context.console.write(json: ["reply": .string(text)]) }
        try context.console.write(iCalendar: Array(text.utf8))
    }
}
