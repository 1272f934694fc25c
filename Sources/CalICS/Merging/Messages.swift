import CalDates
import CalEvents
import CalSupport
import Foundation

/// Applies cancellations, replies and additions (RFC 5546) to the lines of the components that they are about.
struct Messages {
    let uid: String
    /// For each slot at most one of each role, but a reply of each attendee, in the order of reading.
    let versions: [ComponentReading]

    /// The components with the messages applied, in the order of an export.
    func applied() throws(ICSError) -> [ComponentReading] {
        let slots = Slots(versions)
        let versionsBySlot = Dictionary(grouping: versions) { slots[$0] }
        let knowsSeries = versions.contains { $0.role == .statement && !$0.hasRecurrenceID }

        var impliedOverrides = ImpliedOverrides(uid: uid, slots: slots)
        var components: [ComponentReading] = []
        let seriesReplies = versionsBySlot[.mainEvent]?.compactMap(Reply.init) ?? []
        for (_, rivals) in versionsBySlot.sorted(by: { $0.key < $1.key }) {
            var replies = rivals.compactMap(Reply.init).sorted { $0.respondent ?? "" < $1.respondent ?? "" }

            var component: ComponentReading?
            if let statement = Self.newestStatement(among: rivals) {
                // Guests know nothing of an override that holds only the organizer's alarm, or others' answers.
                if !seriesReplies.isEmpty,
                    rivals[statement].event?.saysNothingNew(beside: components.first?.event) == true
                {
                    let respondents = Set(replies.map(\.respondent))
                    replies += seriesReplies.filter { !respondents.contains($0.respondent) }
                }
                component = try applyMessages(to: statement, among: rivals, replies: replies)
            } else if let cancellation = rivals.first(where: { $0.role == .cancellation }) {
                component = cancellation
            } else if !knowsSeries || !rivals[0].hasRecurrenceID {
                component = try placeholder(knownOnlyBy: replies)
            } else if let id = rivals[0].event?.recurrenceID {
                component = try answering(impliedOverrides.override(ofInstanceAt: id.time), with: replies)
            }

            guard var component else { continue }
            if knowsSeries, component.isMainEvent {
                component = try addingInstances(to: component)
            }
            impliedOverrides.add(component)
            components.append(component)
        }
        return overrides(among: components, invitedToAfter: versionsBySlot[.mainEvent] ?? []) ?? components
    }

    /// Someone who was taken off a series may be invited to single occurrences later. Those are then all that they have.
    private func overrides(among components: [ComponentReading], invitedToAfter mainVersions: [ComponentReading])
        -> [ComponentReading]?
    {
        guard components.first?.event?.status == .cancelled,
            let cancelled = mainVersions.first(where: { $0.role == .cancellation })?.revision
        else { return nil }

        let later = components.filter { component in
            component.hasRecurrenceID && component.event?.status != .cancelled
                && component.revision.sequence > cancelled.sequence && component.revision.time > cancelled.time
        }
        return later.isEmpty ? nil : later
    }

    /// A `METHOD:ADD` describes its instance just as an override does, so the two compete.
    private static func newestStatement(among rivals: [ComponentReading]) -> Int? {
        let statements = rivals.indices.filter { rivals[$0].role == .statement || rivals[$0].role == .addition }
        return statements.reversed().max { rivals[$0].revision < rivals[$1].revision }
    }

    /// Gives a series an `RDATE` for each instance that was added since its main event was sent.
    private func addingInstances(to main: ComponentReading) throws(ICSError) -> ComponentReading {
        guard let event = main.event else { return main }
        let additions = versions.filter { $0.role == .addition && $0.revision.sequence >= event.sequence }
        let newTimes = additions.compactMap(\.event?.recurrenceID?.time).filter { time in
            event.withoutExclusions.override(ofInstanceAt: time, viewer: .utc) == nil
        }
        guard !newTimes.isEmpty else { return main }

        let starts = newTimes.map { event.start.conforming($0, viewer: .utc) }.sorted { $0.wallTime < $1.wallTime }
        var lines = main.lines
        lines.properties += starts.map { ContentLine("RDATE", time: $0) }
        let scope = ZoneScope(main.source.usage, adding: starts.compactMap(\.zone))
        return try main.changed(to: lines, uid: uid, scope: scope)
    }

    private func applyMessages(to statement: Int, among rivals: [ComponentReading], replies: [Reply]) throws(ICSError)
        -> ComponentReading
    {
        let stated = rivals[statement]
        guard rivals.count > 1 || !replies.isEmpty else { return stated }

        let original = stated.lines
        var lines = original
        lines.apply(replies, revision: stated.revision)

        if let cancellation = rivals.firstIndex(where: { $0.role == .cancellation }) {
            let message = rivals[cancellation]
            let winsTie = message.revision == stated.revision && cancellation > statement
            if message.revision > stated.revision || winsTie {
                lines.cancel(by: message.lines, isUndated: message.source.isUndated)
            }
        }

        return lines == original ? stated : try stated.changed(to: lines, uid: uid)
    }

    /// An occurrence gets an override of its own only if an answer for it makes a difference.
    private func answering(_ implied: ComponentReading?, with replies: [Reply]) throws(ICSError) -> ComponentReading? {
        guard let implied else { return nil }

        let original = implied.lines
        var lines = original
        lines.apply(replies, revision: implied.revision)

        return lines == original ? nil : try implied.changed(to: lines, uid: uid)
    }

    /// For a component of which only replies are known: the newest reply, with all who answered as attendees.
    private func placeholder(knownOnlyBy replies: [Reply]) throws(ICSError) -> ComponentReading? {
        let placed = replies.map(\.version).filter(\.hasOwnStart)
        guard let newest = placed.max(by: { $0.revision < $1.revision }) else { return nil }

        var lines = newest.lines
        let listed = Set(lines.attendeeLines.map(\.addressKey))
        let unlisted = replies.compactMap(\.answer).filter { !listed.contains($0.addressKey) }
        guard !unlisted.isEmpty else { return newest }

        lines.properties += unlisted
        return try newest.changed(to: lines, uid: uid)
    }
}

extension Component {
    /// Marks the component as cancelled, and as of the message's revision.
    fileprivate mutating func cancel(by message: Component, isUndated: Bool) {
        set(ContentLine("STATUS", keyword: "CANCELLED"))
        if let sequence = message["SEQUENCE"] {
            set(sequence)
        }

        if !isUndated, let stamp = message["DTSTAMP"] {
            set(stamp)
            if self["LAST-MODIFIED"] != nil, let date = stamp.date {
                set(ContentLine("LAST-MODIFIED", date: date))
            }
        }
        if let lastModified = message["LAST-MODIFIED"] {
            set(lastModified)
        }

        if let id = self["RECURRENCE-ID"], let cancelledID = message["RECURRENCE-ID"] {
            set(id.copying("RANGE", from: cancelledID))
        }
    }
}

/// A `METHOD:REPLY`: one attendee's answer to an event or a to-do.
struct Reply {
    private static let maxCommentLength = 2000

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

    /// The attendee's line with this reply's comment, in place of any earlier one.
    fileprivate func addingComment(to attendee: ContentLine) -> ContentLine {
        let name = ContentLine.commentParameter
        let text = (version.lines["COMMENT"]?.text ?? answer?[name]).map { String($0.prefix(Self.maxCommentLength)) }
        return text == attendee[name] ? attendee : attendee.setting(name, to: text.map { .init(name, text: $0) })
    }

    /// The lines of those who have delegated, which are answers as well.
    fileprivate var delegators: [ContentLine] { attendees.filter(\.hasDelegated) }

    /// The lines for those whom `delegator` has asked to come instead.
    fileprivate func delegates(of delegator: ContentLine) -> [ContentLine] {
        var delegates = attendees.filter { $0.addresses(in: "DELEGATED-FROM").contains(delegator.addressKey) }

        for address in delegator.writtenAddresses(in: "DELEGATED-TO") {
            let line = ContentLine("ATTENDEE", participant: Participant(address: address))
            guard !delegates.contains(where: { $0.addressKey == line.addressKey }) else { continue }
            let listed = attendees.first { $0.addressKey == line.addressKey } ?? line
            delegates.append(
                listed.setting("DELEGATED-FROM", to: ContentLine.Parameter("DELEGATED-FROM", text: delegator.value)))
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
            guard let answer = reply.answer else { continue }

            // The invitation may have been forwarded, or sent to a list.
            if places[answer.addressKey] == nil, answer.hasAnswered, reply.version.revision >= revision {
                places[answer.addressKey] = properties.count
                properties.append(answer)
            }
            if let place = places[answer.addressKey], record(answer, of: reply, at: place, in: revision) {
                properties[place] = reply.addingComment(to: properties[place])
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
    var addressKey: String {
        var person = Participant(address: value)
        person.alternativeEmail = self["EMAIL"]
        return person.addressKey
    }

    /// Where an attendee's comment is kept, as Google and Nextcloud keep it.
    static let commentParameter = "X-RESPONSE-COMMENT"

    /// An attendee's `PARTSTAT`, in upper case.
    var participation: String { self["PARTSTAT"]?.uppercased() ?? "NEEDS-ACTION" }

    var hasAnswered: Bool { participation != "NEEDS-ACTION" }

    fileprivate var hasDelegated: Bool { participation == "DELEGATED" }

    /// The same line with a parameter as `other` has it, or lacks it.
    func copying(_ name: String, from other: ContentLine) -> ContentLine {
        self[name] == other[name] ? self : setting(name, to: other.parameters.first { $0.name == name })
    }

    fileprivate func writtenAddresses(in parameter: String) -> [String] {
        let addresses = self[parameter]?.components(separatedBy: ",") ?? []
        return addresses.map(\.trimmed).filter { !$0.isEmpty }
    }

    fileprivate func addresses(in parameter: String) -> [String] {
        writtenAddresses(in: parameter).map { Participant(address: $0).addressKey }
    }
}
