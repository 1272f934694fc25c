import CalKit
import CalSupport

extension Option {
    fileprivate static let attendee: Option = Option("as", "ADDRESS", help: "Your address among the attendees")
}

extension Command {
    static let reply: Command = Command(
        name: "reply",
        summary: "Answer an invitation, and print the reply to send",
        operands: Operands("ID accept|decline|tentative", count: 2...2),
        options: [.attendee, .on],
        details: "The answer is for every occurrence, unless --on names one. Nothing is sent.",
        example: "reply k3f9a2 accept --as me@example.org > reply.ics",
        run: answerInvitation
    )
}

private func answerInvitation(_ context: Context) throws {
    let answer = try answer(named: context.arguments.operands[1])
    guard let address = context.arguments[.attendee] else {
        throw Failure.usage("reply needs --as ADDRESS, your address among the attendees")
    }

    let outcome = try context.perform(.answer(answer, address: address))
    var events = outcome.replacements.flatMap(\.events)
    if let occurrence = outcome.occurrence {
        events = [occurrence.event]
    }
    let reply = try InvitationReply(for: events, from: address, now: context.now, zones: context.zones)

    if events.allSatisfy({ $0.organizer == nil }) {
        context.console.note("cal-tool: the event names no organizer to send this reply to")
    }
    if context.wantsJSON {
        try context.console.write(json: ["reply": .string(reply.text)])
    } else {
        try context.console.write(iCalendar: Array(reply.text.utf8))
    }
}

private func answer(named word: String) throws -> Participant.Answer {
    switch word {
    case "accept": return .accepted
    case "decline": return .declined
    case "tentative": return .tentative
    default: throw Failure.usage("the answer is accept, decline or tentative, not \(word.quoted)")
    }
}
