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

private struct ReplyReport {
    /// The reply as iCalendar.
    let text: String
    let hasOrganizer: Bool
}

private func answerInvitation(_ context: Context) throws {
    let answer = try answer(named: context.arguments.operands[1])
    guard let address = context.arguments[.attendee] else {
        throw Failure.usage("reply needs --as ADDRESS, your address among the attendees")
    }

    let change = try context.changeNamedSeries(action: "answering") { series in
        let occurrence = try context.namedOccurrence(in: series)
        let answered = try context.editor.answer(series, at: occurrence, answer, as: address)
        return SeriesChange(replacements: [answered], report: try reply(for: answered, from: address, in: context))
    }

    if !change.report.hasOrganizer {
        context.console.note("cal-tool: the event names no organizer to send this reply to")
    }
    if context.wantsJSON {
        try context.console.write(json: ["reply": .string(change.report.text)])
    } else {
        try context.console.write(iCalendar: Array(change.report.text.utf8))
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

private func reply(for answered: EventSeries, from address: String, in context: Context) throws -> ReplyReport {
    var events = answered.events
    if let occurrence = try context.namedOccurrence(in: answered) {
        events = [occurrence.event]
    }

    let reply = try InvitationReply(for: events, from: address, now: context.now, zones: context.zones)
    return ReplyReport(text: reply.text, hasOrganizer: events.contains { $0.organizer != nil })
}
