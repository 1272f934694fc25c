import CalEvents
import CalSupport

/// A `METHOD:REPLY`: one attendee's answer to an event or a to-do.
struct Reply {
    let version: ComponentReading
    /// The `ATTENDEE` line of who answers.
    let answer: ContentLine?
    private let attendees: [ContentLine]

    init?(_ version: ComponentReading) {
        guard version.role == .reply else { return nil }
        self.version = version
        attendees = version.lines.attendeeLines

        // A delegate's reply lists who delegated, too.
        let answered = attendees.filter(\.hasAnswered)
        answer = answered.first { !$0.hasDelegated } ?? answered.first ?? attendees.first
    }

    var respondent: String? { answer?.addressKey }

    /// The lines of those who have handed their place on, which are answers as well.
    fileprivate var delegators: [ContentLine] { attendees.filter(\.hasDelegated) }

    /// The lines for those whom `delegator` has asked to come instead.
    fileprivate func delegates(of delegator: ContentLine) -> [ContentLine] {
        var delegates = attendees.filter { $0.addresses(in: "DELEGATED-FROM").contains(delegator.addressKey) }

        for address in delegator.writtenAddresses(in: "DELEGATED-TO") {
            let line = ContentLine("ATTENDEE", participant: Participant(address: address))
            guard !delegates.contains(where: { $0.addressKey == line.addressKey }) else { continue }
            let listed = attendees.first { $0.addressKey == line.addressKey } ?? line
            delegates.append(listed.setting("DELEGATED-FROM", to: .init("DELEGATED-FROM", text: delegator.value)))
        }
        return delegates
    }
}

extension Component {
    var attendeeLines: [ContentLine] { properties.filter { $0.name == "ATTENDEE" } }

    /// Records the answers in a component that has this revision.
    mutating func apply(_ replies: [Reply], revision: Revision) {
        // An answer to an earlier SEQUENCE is void.
        let valid = replies.filter { $0.version.revision.sequence >= revision.sequence }
        var places: [String: Int] = [:]
        for (index, line) in properties.enumerated().reversed() where line.name == "ATTENDEE" {
            places[line.addressKey] = index
        }

        // Delegates are added first, so that their own answers find them.
        for reply in valid.sorted(by: { $0.version.revision < $1.version.revision }) {
            for delegator in reply.delegators {
                guard let place = places[delegator.addressKey], record(delegator, of: reply, at: place, in: revision)
                else { continue }

                for delegate in reply.delegates(of: delegator) where places[delegate.addressKey] == nil {
                    places[delegate.addressKey] = properties.count
                    properties.append(delegate)
                }
            }
        }

        for reply in valid {
            if let answer = reply.answer, let place = places[answer.addressKey] {
                record(answer, of: reply, at: place, in: revision)
            }
        }
    }

    /// Returns `false` if the component itself gives a later answer, which stands.
    @discardableResult
    private mutating func record(_ answer: ContentLine, of reply: Reply, at index: Int, in revision: Revision) -> Bool {
        var attendee = properties[index]
        guard !attendee.hasAnswered || reply.version.revision >= revision else { return false }

        if attendee.participation != answer.participation {
            attendee = attendee.copying("PARTSTAT", from: answer)
        }
        properties[index] = attendee.copying("DELEGATED-TO", from: answer)
        return true
    }
}

extension ContentLine {
    /// The same for every way of writing the address of an `ATTENDEE` or `ORGANIZER`.
    var addressKey: String { Participant(address: value).addressKey }

    /// An attendee's `PARTSTAT`, in upper case.
    var participation: String { self["PARTSTAT"]?.asciiUppercased ?? "NEEDS-ACTION" }

    var hasAnswered: Bool { participation != "NEEDS-ACTION" }

    fileprivate var hasDelegated: Bool { participation == "DELEGATED" }

    /// The same line with a parameter as `other` has it, or lacks it.
    func copying(_ name: String, from other: ContentLine) -> ContentLine {
        guard self[name] != other[name] else { return self }
        return setting(name, to: other.parameters.first { $0.name == name })
    }

    fileprivate func writtenAddresses(in parameter: String) -> [String] {
        let addresses = self[parameter]?.fields(separatedBy: ",") ?? []
        return addresses.map(\.trimmed).filter { !$0.isEmpty }
    }

    fileprivate func addresses(in parameter: String) -> [String] {
        writtenAddresses(in: parameter).map { Participant(address: $0).addressKey }
    }
}
