import CalDates
import CalEvents
import CalSupport

/// Programs do not always keep to one `UID` for one event. These find the signs of that, so that an import can warn.
extension CalendarItem {
    /// The same for items whose main events have one title and start, whatever their `UID`s.
    package var duplicateKey: Int? {
        guard let main = events.first, main.recurrenceID == nil, main.status != .cancelled, !main.summary.isEmpty
        else { return nil }

        var hash = StableHash()
        hash.add(main.summary)
        hash.add(UInt64(truncatingIfNeeded: main.start.instant(for: .utc).seconds))
        return Int(truncatingIfNeeded: hash.value)
    }
}

extension ImportBatch {
    func warning(ofDuplicate group: ImportGroup, in calendar: String) -> ICSWarning {
        warning(
            .possibleDuplicate, atPart: group.parts[0],
            "\(calendar.quoted) has an event with this title and start under another UID, so it may show twice")
    }

    /// Warns of main events that seem to share nothing but their `UID`, since only one of them is kept.
    func warningsOfUnrelatedEvents(among incoming: [IncomingComponent]) -> [ICSWarning] {
        let mains = incoming.filter(\.isMainStatement)
        return zip(mains, mains.dropFirst()).flatMap { earlier, later in
            warnings(ifUnrelated: later, to: earlier.version)
        }
    }

    /// The same for the first incoming main event and a stored one.
    func warningsOfUnrelatedEvents(among incoming: [IncomingComponent], to stored: CalendarItem) -> [ICSWarning] {
        let known = (stored.received ?? stored.versions).first { $0.role == .statement && $0.isMainEvent }
        guard let known, let main = incoming.first(where: \.isMainStatement) else { return [] }

        // An export of an edit that was made here is known to be the same event.
        return stored.ownRevisions.contains(main.version.revision) ? [] : warnings(ifUnrelated: main, to: known)
    }

    private func warnings(ifUnrelated main: IncomingComponent, to other: ComponentReading) -> [ICSWarning] {
        guard let event = main.version.event, let known = other.event, !event.isRelated(to: known) else { return [] }

        let message =
            "\(event.titleAndDay) has the UID of \(known.titleAndDay), which looks like another event, and only one is "
            + "kept; to have both, undo and import it into another calendar"
        return [warning(.unreadableValue, atPart: main.part, message)]
    }

    func warning(_ kind: ICSWarning.Kind, atPart part: Int, _ message: String) -> ICSWarning {
        ICSWarning(kind: kind, file: source(ofPart: part).text.name, line: parts[part].number, message: message)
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

/// Events of one `VCALENDAR` that share a `UID` and start on different dates, with nothing to rank them by.
///
/// They are separate events. Each gets a `UID` from the shared one and its date, so that a later file finds it again.
enum SharedUID {
    private struct Rival {
        let index: Int
        let revision: Revision
        let day: Day
        let repeats: Bool
    }

    /// - Parameter blocks: Those of one `VCALENDAR` that have one `UID`.
    /// - Returns: The new `UID`s, by the indices of their blocks.
    static func separate(_ blocks: [Outline.Block], in text: TextFile, log: inout WarningLog) -> [Int: String] {
        // Nearly all that share a UID are a series with its overrides, which this tells without parsing them.
        let candidates = blocks.indices.filter { index in
            blocks[index].isEvent && !text.bytes[blocks[index].range].contains(text: "\nRECURRENCE-ID")
        }
        guard candidates.count > 1 else { return [:] }

        let rivals = candidates.compactMap { rival($0, blocks[$0], in: text) }
        let hasOverrides = rivals.count < blocks.count
        // Overrides must still find their series.
        let keeper = rivals.first { $0.repeats && hasOverrides }

        var uids: [Int: String] = [:]
        for tied in Dictionary(grouping: rivals, by: \.revision).values where Set(tied.map(\.day)).count > 1 {
            for rival in tied where rival.index != keeper?.index {
                let block = blocks[rival.index]
                uids[rival.index] = rival.day.description.filter { $0 != "-" } + "-" + block.uid
                log.add(
                    .unreadableValue, block.number,
                    "events on other days have the UID \(block.uid.quoted) too, so this one was given its own")
            }
        }
        return uids
    }

    private static func rival(_ index: Int, _ block: Outline.Block, in text: TextFile) -> Rival? {
        var ignored = WarningLog()
        let reader = ComponentReader(scope: ZoneScope(ZoneUsage()))
        guard let reading = reader.read(text.component(block), uid: block.uid, log: &ignored),
            let event = reading.event,
            event.recurrenceID == nil, reading.hasOwnStart
        else { return nil }
        return Rival(index: index, revision: reading.revision, day: event.start.wallTime.day, repeats: event.repeats)
    }
}
