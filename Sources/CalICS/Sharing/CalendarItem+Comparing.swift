import CalEvents
import CalSupport

/// One property in which two versions of an item differ.
package struct PropertyDifference: Sendable {
    package let name: String
    /// The value of the component's `RECURRENCE-ID`.
    package let occurrence: String?
    /// The property as each version has it, for people to read.
    package let first: [String]
    package let second: [String]
    /// The two components, if they are events.
    package let firstEvent: Event?
    package let secondEvent: Event?
    /// Likewise for to-dos.
    package let firstToDo: ToDo?
    package let secondToDo: ToDo?
}

extension CalendarItem {
    /// An empty item stands for one that is deleted, or does not exist yet.
    package var isEmpty: Bool { componentCount == 0 }

    package var highestSequence: Int { components.highestSequence }

    /// Whether its latest component is a later revision than all of `other`'s.
    package func outranks(_ other: CalendarItem) -> Bool {
        guard let own = components.map(\.revision).max() else { return false }
        return other.components.allSatisfy { $0.revision < own }
    }

    /// Whether it has an organizer.
    package var isMeeting: Bool { events.contains { $0.organizer != nil } }

    /// The title of its first component.
    package var title: String {
        events.first?.summary ?? components.first?.lines["SUMMARY"]?.text ?? ""
    }

    /// Whether the two have equal properties, whatever their stamps and however their lines are ordered or escaped.
    package func saysSame(as other: CalendarItem) -> Bool {
        guard componentCount == other.componentCount else { return false }
        guard !showsSame(as: other) else { return true }

        let pairs = counterparts(in: other)
        return pairs.count == componentCount && pairs.allSatisfy { $0.own.lines.saysSame(as: $0.other.lines) }
    }

    /// Whether the two have the same lines, apart from `DTSTAMP`.
    package func isEquivalent(to other: CalendarItem) -> Bool {
        sources.elementsEqual(other.sources) { $0.isEquivalent(to: $1) }
    }

    /// The properties that differ in the components which both have.
    package func differences(from other: CalendarItem) -> [PropertyDifference] {
        counterparts(in: other).flatMap { pair in
            let own = Fields(pair.own.lines)
            let others = Fields(pair.other.lines)
            let occurrence = pair.own.lines["RECURRENCE-ID"]?.value
            let keys = own.keys + others.keys.filter { own[$0] == nil }

            return keys.filter { own[$0] != others[$0] }.map { key in
                PropertyDifference(
                    name: key.name, occurrence: occurrence,
                    first: own[key]?.readable(as: key) ?? [], second: others[key]?.readable(as: key) ?? [],
                    firstEvent: pair.own.event, secondEvent: pair.other.event,
                    firstToDo: toDo(in: pair.own), secondToDo: toDo(in: pair.other))
            }
        }
    }

    /// This item from a remote, ready to take the place of `earlier`.
    ///
    /// It keeps what `earlier` has received by import, so that the organizer's next message is still merged with the
    /// guest's changes, those from a phone too. If the remote has a newer version from the organizer, that is the new base.
    package func succeeding(_ earlier: CalendarItem) -> CalendarItem {
        var item = CalendarItem(uid: uid, components: components)
        let hasOtherAlarms =
            earlier.events.first?.organizer != nil && events.first?.alarms != earlier.events.first?.alarms
        guard earlier.received != nil || !earlier.sourceVersions.isEmpty || hasOtherAlarms else { return item }

        let received = earlier.received ?? earlier.versions
        let isAhead = !received.isEmpty && components.highestSequence > received.highestSequence
        if !isAhead {
            item.markEdited(received: received, after: earlier)
        }
        return item
    }

    private func toDo(in component: ComponentReading) -> ToDo? {
        guard case .other(let other) = component.content, other.isToDo else { return nil }
        return ParsedModel<ToDo>(other.source, uid: uid).model
    }

    private func counterparts(in other: CalendarItem) -> [(own: ComponentReading, other: ComponentReading)] {
        let slots = Slots(components)
        let others = slots.table(of: other.components)
        return slots.table(of: components).sorted { $0.key < $1.key }.compactMap { slot, own in
            others[slot].map { (own, $0) }
        }
    }
}

extension [ComponentReading] {
    fileprivate var highestSequence: Int { map(\.revision.sequence).max() ?? 0 }
}

extension Fields.Field {
    /// A plain text is shown as it is, and all else with its names.
    fileprivate func readable(as key: Fields.Key) -> [String] {
        let ownLines = lines.map { line in
            let isPlain = key != .times && !line.hasParameters
            return isPlain ? line.text : line.spelledOut
        }
        return ownLines + children.map { $0.properties.map(\.spelledOut).joined(separator: " ") }
    }
}
