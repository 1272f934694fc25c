import CalEvents
import CalSupport

/// A `METHOD:REPLY`: one attendee's answer to an event or a to-do.
struct Reply {
    let version: ComponentReading
    /// The `ATTENDEE` line of who answers.
    let answer: ContentLine?

    init?(_ version: ComponentReading) {
        guard version.role == .reply else { return nil }
        self.version = version

        let attendees = version.lines.attendeeLines
        answer = attendees.first(where: \.hasAnswered) ?? attendees.first
    }

    var respondent: String? { answer?.addressKey }
}

extension Component {
    var attendeeLines: [ContentLine] { properties.filter { $0.name == "ATTENDEE" } }

    /// Records the answers in a component that has this revision.
    mutating func apply(_ replies: [Reply], revision: Revision) {
        // An answer to an earlier SEQUENCE is void.
        let valid = replies.filter { $0.version.revision.sequence >= revision.sequence }
        let repliesByRespondent = Dictionary(grouping: valid, by: \.respondent)

        for (index, attendee) in properties.enumerated() where attendee.name == "ATTENDEE" {
            guard let reply = repliesByRespondent[attendee.addressKey]?.first, let answer = reply.answer else {
                continue
            }
            let hasLaterAnswer = attendee.hasAnswered && reply.version.revision < revision
            if !hasLaterAnswer, attendee.participation != answer.participation {
                properties[index] = attendee.copying("PARTSTAT", from: answer)
            }
        }
    }
}

extension ContentLine {
    /// The same for every way of writing the address of an `ATTENDEE` or `ORGANIZER`.
    var addressKey: String { Participant(address: value).addressKey }

    /// An attendee's `PARTSTAT`, in upper case.
    var participation: String { self["PARTSTAT"]?.asciiUppercased ?? "NEEDS-ACTION" }

    var hasAnswered: Bool { participation != "NEEDS-ACTION" }

    /// The same line with a parameter as `other` has it, or lacks it.
    func copying(_ name: String, from other: ContentLine) -> ContentLine {
        guard self[name] != other[name] else { return self }
        return setting(name, to: other.parameters.first { $0.name == name })
    }
}
