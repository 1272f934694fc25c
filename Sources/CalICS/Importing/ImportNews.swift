import CalDates
import CalEvents

/// What a message (RFC 5546) or a sync has done to a calendar: something that its owner should be told.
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
    /// The event as it is afterwards, or as it was if it is gone, or `nil` for a to-do. With a recurrence ID, it is one occurrence.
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

extension CalendarItem {
    /// What a person would notice of the differences from `old`. Either may be empty.
    package func news(since old: CalendarItem, in calendar: String, owner: OwnAddresses) throws -> [ImportNews] {
        let (before, after) = (
            old.series(id: "", calendar: calendar)?.owned(by: owner),
            series(id: "", calendar: calendar)?.owned(by: owner)
        )
        func news(_ kind: ImportNews.Kind, _ event: Event?, was earlier: Event?, by attendee: Participant? = nil)
            -> ImportNews
        {
            let title = event?.summary ?? (isEmpty ? old : self).title
            return ImportNews(
                kind: kind, calendar: calendar, uid: uid, summary: title.isEmpty ? uid : title, event: event,
                earlierEvent: earlier, attendee: attendee)
        }

        func differences(from earlier: Event?, to event: Event) -> [ImportNews] {
            if event.status == .cancelled {
                return earlier == nil || earlier?.status == .cancelled ? [] : [news(.cancelled, event, was: earlier)]
            }
            guard let earlier, earlier.status != .cancelled else { return [news(.arrived, event, was: nil)] }
            guard event.hasTimes(of: earlier) else { return [news(.moved, event, was: earlier)] }

            let answers = Dictionary(earlier.attendees.map { ($0.addressKey, $0.answer) }) { first, _ in first }
            let answered = event.attendees.filter {
                $0.answer != .needsAction && answers[$0.addressKey].map([$0.answer].contains) == false
            }
            let hasChanged =
                !event.hasDetails(of: earlier) || Set(answers.keys) != Set(event.attendees.map(\.addressKey))
            return (hasChanged ? [news(.changed, event, was: earlier)] : [])
                + answered.map { news(.answered, event, was: earlier, by: $0) }
        }

        guard let after else {
            let first = before?.events.first
            guard isEmpty else { return [news(old.isEmpty ? .arrived : .changed, nil, was: nil)] }
            return first?.status == .cancelled ? [] : [news(.cancelled, first, was: first)]
        }
        guard let before else { return after.events.prefix(1).flatMap { differences(from: nil, to: $0) } }

        // What happens to the whole series says enough.
        let ofSeries = after.main.map { differences(from: before.main, to: $0) } ?? []
        guard ofSeries.allSatisfy({ $0.kind == .answered }) else { return ofSeries }

        func overrides(of series: EventSeries) -> [InstanceKey: Event] {
            Dictionary(series.overrides.map { (series.key(of: $0, viewer: .utc), $0) }) { _, last in last }
        }

        var implied = ImpliedOverrides(uid: uid, slots: Slots(old.components))
        for component in old.components {
            implied.add(component)
        }
        let earlier = overrides(of: before)
        var found = ofSeries
        for event in after.overrides {
            guard let time = event.recurrenceID?.time else { continue }
            found += differences(
                from: try earlier[after.key(of: event, viewer: .utc)] ?? implied.override(ofInstanceAt: time)?.event,
                to: event)
        }

        let (oldSkips, newSkips) = (Set(before.main?.excludedDates ?? []), Set(after.main?.excludedDates ?? []))
        for time in after.main?.excludedDates ?? [] where !oldSkips.contains(time) {
            let key = EventSeries.key(of: time, in: before.main?.start, overrideStart: time, viewer: .utc)
            guard let skipped = try earlier[key] ?? implied.override(ofInstanceAt: time)?.event else { continue }
            found.append(news(.cancelled, skipped, was: skipped))
        }
        let isRestored = !oldSkips.isSubset(of: newSkips) || after.overrides.count < before.overrides.count
        return found.isEmpty && isRestored ? [news(.changed, after.events.first, was: before.events.first)] : found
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
    fileprivate func hasDetails(of other: Event) -> Bool {
        (summary, location, notes, url, status) == (other.summary, other.location, other.notes, other.url, other.status)
            && (rules, extraDates) == (other.rules, other.extraDates)
    }

    fileprivate func hasTimes(of other: Event?) -> Bool {
        guard let other else { return true }
        return isAllDay == other.isAllDay && start.instant(for: .utc) == other.start.instant(for: .utc)
            && length(for: .utc).nominalSeconds == other.length(for: .utc).nominalSeconds
    }
}
