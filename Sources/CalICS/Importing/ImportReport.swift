import CalDates
import CalEvents

/// What became of the components in an import. A series with one override counts as two.
public struct ImportReport: Hashable, Codable, Sendable {
    /// Those that were new.
    public var added = 0
    /// Those that replaced an older version.
    public var updated = 0
    /// Those that were there already.
    public var unchanged = 0
    /// Those that were left, because a newer version is known.
    public var stale = 0
    /// Those that could not be read. Each has a warning.
    public var skipped = 0
    /// Those that ``ImportOptions/replaces`` took out, and overrides that a newer export of their series lacks.
    public var removed = 0
    /// How many events were read, whatever became of them.
    public var eventCount = 0
    /// How many to-dos were read, whatever became of them. It is not encoded.
    public var toDoCount = 0
    /// The calendars that the components went to.
    public var calendars: [String] = []
    /// What is wrong in the files, in order.
    public var warnings: [ICSWarning] = []

    /// What the messages among the files have done. It is not encoded.
    public var news: [ImportNews] = []
    /// The owner's edits that gave way, because the source has changed the same properties. It is not encoded.
    public var overruledEdits: [OverruledEdit] = []
    /// Those of the ``calendars`` that are on no remote, if the store has any. It is not encoded.
    public var localCalendars: [String] = []

    /// The first series that were there, and that a file other than a message has changed or removed.
    private var replacedSeries: [ReplacedSeries] = []

    private struct ReplacedSeries: Hashable {
        let before: EventSeries
        let after: EventSeries?
    }

    private enum CodingKeys: String, CodingKey {
        case added, updated, unchanged, stale, skipped, removed, eventCount, calendars, warnings
    }

    package init() {}

    /// What has become of the first series that were there before, and that a file has changed or removed.
    ///
    /// What messages have done is in ``news``.
    public func effects(in zone: Zone) -> [SeriesEffect] {
        replacedSeries.map { SeriesEffect(before: $0.before, after: $0.after.map { [$0] } ?? [], in: zone) }
    }

    mutating func note(_ held: HeldItem, becoming item: CalendarItem) {
        guard replacedSeries.count < Effect.maxItems, let before = held.series else { return }
        replacedSeries.append(ReplacedSeries(before: before, after: item.series(id: held.id, calendar: held.calendar)))
    }

    /// Counts a component as read, if it is an event or a to-do.
    mutating func count(_ block: Outline.Block) {
        if block.isEvent {
            eventCount += 1
        } else if block.isToDo {
            toDoCount += 1
        }
    }

    mutating func add(_ counts: MergeCounts) {
        added += counts.added
        updated += counts.updated
        unchanged += counts.unchanged
        stale += counts.stale
        removed += counts.removed
    }

    mutating func add(_ other: ImportReport) {
        added += other.added
        updated += other.updated
        unchanged += other.unchanged
        stale += other.stale
        skipped += other.skipped
        removed += other.removed
        eventCount += other.eventCount
        toDoCount += other.toDoCount
        warnings += other.warnings
        news += other.news
        overruledEdits += other.overruledEdits
    }
}

/// An edit of the owner's that an import has replaced, since the source changed the same properties.
public struct OverruledEdit: Hashable, Sendable {
    /// The `UID` of the event or to-do.
    public let uid: String
    /// Its title.
    public let summary: String
    /// The names of the properties, such as `LOCATION`.
    public let properties: [String]
}

/// What a message (RFC 5546) has done to a calendar: something that its owner should be told.
public struct ImportNews: Hashable, Sendable {
    /// What has happened.
    public enum Kind: String, Hashable, Sendable {
        /// An invitation or an added occurrence is new.
        case arrived
        case moved
        /// Something other than the time is different.
        case changed
        case cancelled
        /// An attendee has answered.
        case answered
    }

    /// What has happened.
    public let kind: Kind
    /// The calendar that it happened in.
    public let calendar: String
    /// The `UID` of the event or to-do.
    public let uid: String
    /// Its title, or its `UID` if none is known.
    public let summary: String
    /// The event as it is after the import, or `nil` for a to-do. With a recurrence ID, it is one occurrence.
    public let event: Event?
    /// The event as it was before, if it was known.
    public let earlierEvent: Event?
    /// Who has answered, and how.
    public let attendee: Participant?
}

extension MergeResult {
    /// What the messages among the incoming components did to the item that was `before`.
    func news(since before: CalendarItem, in calendar: String) throws(ICSError) -> [ImportNews] {
        let messages = effective.filter(\.isMessage).map(\.version)
        guard !messages.isEmpty else { return [] }

        let slots = Slots(item.components)
        let earlier = slots.table(of: before.components)
        let later = slots.table(of: item.components)
        var impliedOverrides = ImpliedOverrides(uid: item.uid, slots: slots)
        for component in before.components {
            impliedOverrides.add(component)
        }

        var news: [ImportNews] = []
        for message in messages {
            let slot = slots[message]
            guard let now = later[slot] else { continue }

            var old = earlier[slot]
            if old == nil, let id = now.event?.recurrenceID {
                old = try impliedOverrides.override(ofInstanceAt: id.time)
            }

            // A cancellation often has no title of its own.
            let titles = [now, old, later[.mainEvent]].compactMap { $0?.lines["SUMMARY"]?.text }
            let respondent = Reply(message)?.respondent
            news.append(
                ImportNews(
                    kind: ImportNews.Kind(of: message, from: old, to: now), calendar: calendar, uid: item.uid,
                    summary: titles.first { !$0.isEmpty } ?? item.uid, event: now.event, earlierEvent: old?.event,
                    attendee: now.event?.attendees.first { $0.addressKey == respondent }))
        }
        return news
    }
}

extension ImportNews.Kind {
    fileprivate init(of message: ComponentReading, from old: ComponentReading?, to new: ComponentReading) {
        if message.role == .reply {
            self = .answered
        } else if new.lines.isCancelled {
            self = .cancelled
        } else if old == nil || old?.lines.isCancelled == true {
            self = .arrived
        } else if new.event?.hasTimes(of: old?.event) == false {
            self = .moved
        } else {
            self = .changed
        }
    }
}

extension Event {
    fileprivate func hasTimes(of other: Event?) -> Bool {
        guard let other else { return true }
        return isAllDay == other.isAllDay && start.instant(for: .utc) == other.start.instant(for: .utc)
            && length(for: .utc).nominalSeconds == other.length(for: .utc).nominalSeconds
    }
}
