import CalDates
import CalEvents
import CalSupport

/// Programs do not always keep to one `UID` for one event. These find the signs of that, so that an import can warn.
extension CalendarItem {
    /// The same for items whose main events have one title and start, whatever their `UID`s.
    package var likeness: Int? {
        // An event is large, and so is not copied out of the list.
        guard !events.isEmpty, events[0].recurrenceID == nil, events[0].status != .cancelled, !events[0].summary.isEmpty
        else { return nil }

        var hash = StableHash()
        hash.add(events[0].summary)
        hash.add(UInt64(truncatingIfNeeded: events[0].start.instant(for: .utc).seconds))
        return Int(truncatingIfNeeded: hash.value)
    }
}

extension ImportBatch {
    /// A warning if a main event seems to share nothing but its `UID` with another, since only one of them is kept.
    func warning(ifUnrelated arrival: IncomingComponent, to other: ComponentReading) -> ICSWarning? {
        guard let event = arrival.version.event, let known = other.event, !event.isRelated(to: known) else {
            return nil
        }
        return warning(
            atPart: arrival.part,
            "\(event.titleAndDay) has the UID of \(known.titleAndDay), which looks like another event, and only one is "
                + "kept; to have both, undo and import it into another calendar")
    }

    func warningOfCopy(in delivery: ImportGroup, of calendar: String) -> ICSWarning {
        warning(
            atPart: delivery.parts[0],
            "\(calendar.quoted) has an event with this title and start under another UID, so it may show twice; "
                + "if this file is to take the place of an earlier one, import it with --replace")
    }

    private func warning(atPart part: Int, _ message: String) -> ICSWarning {
        let file = source(ofPart: part).input.name
        return ICSWarning(kind: .unreadableValue, file: file, line: parts[part].number, message: message)
    }
}

extension Event {
    /// Whoever renames and moves an event raises its `SEQUENCE`, or keeps when it was created and by whom.
    fileprivate func isRelated(to other: Event) -> Bool {
        let isRevised = sequence != other.sequence
        let hasSameOrigin = created != nil && created == other.created
        let hasSameOrganizer = organizer != nil && organizer?.addressKey == other.organizer?.addressKey
        let hasSameStart = start.instant(for: .utc) == other.start.instant(for: .utc)
        return isRevised || hasSameOrigin || hasSameOrganizer || hasSameStart || hasTitle(like: other)
    }

    /// Whether one title is part of the other.
    private func hasTitle(like other: Event) -> Bool {
        let ours = summary.lowercased()
        let theirs = other.summary.lowercased()
        return ours.isEmpty || theirs.isEmpty || ours.contains(theirs) || theirs.contains(ours)
    }

    /// `"Dentist" on 2014-09-02`.
    fileprivate var titleAndDay: String { "\(summary.quoted) on \(start.wallTime.day)" }
}

/// The calendars that hold an item of each ``CalendarItem/likeness``. It is a sorted list, since a store has many.
package struct Likenesses {
    package struct Entry {
        let likeness: Int
        let calendar: Int

        package init(likeness: Int, calendar: Int) {
            self.likeness = likeness
            self.calendar = calendar
        }
    }

    private let entries: [Entry]
    private let calendarNames: [Int: String]

    package init(_ entries: [Entry] = [], calendarNames: [Int: String] = [:]) {
        self.entries = entries.sorted { $0.likeness < $1.likeness }
        self.calendarNames = calendarNames
    }

    func firstCalendar(with likeness: Int, where isWanted: (String) -> Bool) -> String? {
        let first = entries.partitionPoint { $0.likeness >= likeness }
        let alike = entries[first...].lazy.prefix { $0.likeness == likeness }
        return alike.compactMap { calendarNames[$0.calendar] }.first(where: isWanted)
    }
}
