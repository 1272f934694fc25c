import CalDates
import CalEvents
import Foundation

/// What keeps a meeting the same for its organizer and its guests.
extension CalendarItem {
    /// One of its events without the guest's own edits, but with the answers that it has now.
    package func asOrganizerHasIt(_ event: Event) -> Event {
        let stated = (received ?? components).filter { $0.role == .statement }.compactMap(\.event)
        let implied = event.recurrenceID.flatMap { id in
            stated.first { $0.recurrenceID == nil }?.override(ofInstanceAt: id.time, viewer: .utc)
        }
        guard var original = stated.first(where: { $0.recurrenceID == event.recurrenceID }) ?? implied else {
            return event
        }

        original.attendees = event.attendees
        original.lastModified = event.lastModified
        return original
    }

    /// The item as it was last imported, before the owner's edits. It is `nil` if there are none, or it was made here.
    package var asReceived: CalendarItem? {
        get throws(ICSError) {
            guard let received, !received.isEmpty else { return nil }
            return try CalendarItem(uid: uid, applying: received)
        }
    }

    /// Whether its events differ from the other's only in what a server adds, and in the answers of the owner's guests.
    package func isRewrite(of other: CalendarItem, owner: OwnAddresses) -> Bool {
        func values(of item: CalendarItem) -> Set<[AnyHashable]> {
            Set(item.events.map { $0.sharedValues(owner: owner) + [$0.alarms, Set($0.categories), $0.ownAnswer] })
        }
        return others.isEmpty && other.others.isEmpty && values(of: self) == values(of: other)
    }

    /// Whether `SCHEDULE-AGENT=CLIENT` keeps its server from telling anyone of it (RFC 6638, section 7.1).
    package var isSilenced: Bool {
        let people = components.flatMap(\.lines.properties).filter(\.namesPerson)
        return !people.isEmpty && people.allSatisfy { $0["SCHEDULE-AGENT"]?.asciiUppercased == "CLIENT" }
    }

    /// The item with that parameter on everyone, or on nobody.
    package func silenced(_ isSilenced: Bool) throws(ICSError) -> CalendarItem {
        let mark = isSilenced ? ContentLine.Parameter(name: "SCHEDULE-AGENT", value: "CLIENT") : nil
        let marked = try components.map { component throws(ICSError) in
            var lines = component.lines
            lines.properties = lines.properties.map { line in
                line.namesPerson && line["SCHEDULE-AGENT"] != mark?.value
                    ? line.setting("SCHEDULE-AGENT", to: mark) : line
            }
            return lines == component.lines ? component : try component.changed(to: lines, uid: uid)
        }
        return CalendarItem(uid: uid, components: marked)
    }

    package func raisingSequences(by count: Int) throws(ICSError) -> CalendarItem {
        let raised = try components.map { component throws(ICSError) in
            var lines = component.lines
            lines.set(ContentLine("SEQUENCE", integer: component.revision.sequence + count))
            return try component.changed(to: lines, uid: uid)
        }
        return CalendarItem(uid: uid, components: raised)
    }

    /// An organizer's update with the alarms that the guest had before it. Servers drop them.
    package func keepingAlarms(of earlier: CalendarItem) throws(ICSError) -> CalendarItem {
        let slots = Slots(components)
        let own = slots.table(of: earlier.components)
        let isAlarm = { (child: Component) in child.name == "VALARM" }

        let kept = try components.map { component throws(ICSError) in
            let old = own[slots[component]] ?? own[.mainEvent]
            guard let alarms = old?.event?.alarms, !alarms.isEmpty, alarms != component.event?.alarms else {
                return component
            }

            var lines = component.lines
            lines.children = lines.children.filter { !isAlarm($0) } + (old?.lines.children.filter(isAlarm) ?? [])
            return try component.changed(to: lines, uid: uid)
        }
        return CalendarItem(uid: uid, components: kept)
    }

    /// This earlier version of a meeting that the owner organizes, ranked above the `later` one that it replaces.
    ///
    /// Guests ignore a message whose `SEQUENCE` is lower than one that they have had.
    package func outranking(_ later: CalendarItem, owner: OwnAddresses, at now: Date) throws(ICSError) -> CalendarItem {
        let isOwnMeeting = (events + later.events).contains { event in
            !event.attendees.isEmpty && event.organizer.map(owner.contains) == true
        }
        guard isOwnMeeting, let series = series(id: "", calendar: "") else { return self }

        // An override that only one of them has may say just what the other's series does.
        func showsGuestsTheSame(_ item: CalendarItem, as other: CalendarItem) -> Bool {
            let others = Dictionary(other.events.map { ($0.recurrenceID, $0) }) { first, _ in first }
            return item.events.allSatisfy { event in
                others[event.recurrenceID].map(event.showsGuestsTheSame) ?? event.saysNothingNew(beside: others[nil])
            }
        }
        guard !showsGuestsTheSame(self, as: later) || !showsGuestsTheSame(later, as: self) else { return self }

        let sequence = max(highestSequence, later.highestSequence) + 1
        return try replacingEvents(with: series.raisingSequences(to: sequence, at: now), at: now)
    }

    /// The item with an override wherever `earlier` has one. Servers do not pass on that one is taken away.
    package func keepingOverrides(of earlier: CalendarItem, at now: Date) throws(ICSError) -> CalendarItem {
        guard let series = series(id: "", calendar: "") else { return self }

        let whole = series.spellingOut(earlier.events.compactMap(\.recurrenceID?.time))
        return whole.overrides.count == series.overrides.count ? self : try replacingEvents(with: whole, at: now)
    }
}

extension ContentLine {
    var namesPerson: Bool { name == "ATTENDEE" || name == "ORGANIZER" }
}
