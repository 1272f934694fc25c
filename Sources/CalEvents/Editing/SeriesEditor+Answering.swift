import CalDates
import CalSupport

extension SeriesEditor {
    /// Records an attendee's answer for one occurrence, or with `nil` for all. Only the organizer raises `sequence`.
    ///
    /// - Throws: ``EventError`` if `address` is not among the attendees.
    public func answer(
        _ series: EventSeries, at occurrence: Occurrence?, _ answer: Participant.Answer, as address: String
    )
        throws(EventError) -> EventSeries
    {
        var (answered, isInvited) = (series, false)
        let key = Participant(address: address).addressKey
        func record(in event: inout Event) {
            for index in event.attendees.indices where event.attendees[index].addressKey == key {
                isInvited = true
                guard event.attendees[index].answer != answer else { continue }
                event.attendees[index].answer = answer
                event.touch(at: now)
            }
        }
        if let occurrence, series.repeats {
            let draft = SeriesDraft(series, viewer: zone)
            let own = series.overrides.firstIndex { draft.key(of: $0) == draft.key(of: occurrence) }
            if own == nil { answered.overrides.append(draft.standalone(occurrence)) }
            record(in: &answered.overrides[own ?? series.overrides.count])
        } else {
            if var main = series.main {
                record(in: &main)
                answered.main = main
            }
            for index in answered.overrides.indices { record(in: &answered.overrides[index]) }
        }
        guard isInvited else {
            let invited = (occurrence?.event ?? series.events.first)?.attendees.prefix(5).map(\.email) ?? []
            let remedy = invited.isEmpty ? "it has no attendees" : "answer as \(invited.listed("or"))"
            throw EventError(.notInvited, "\(address.quoted) is not invited to \(series.summary.quoted); \(remedy)")
        }
        return answered
    }
}
