import CalDates
import CalSupport
import Foundation

extension SeriesEditor {
    /// Records an attendee's answer for one occurrence, or with `nil` for all. Only the organizer raises `sequence`.
    ///
    /// - Throws: ``EventError`` if the occurrence is not the series' as that is now, or `address` is not invited.
    public func answer(
        _ series: EventSeries, at occurrence: Occurrence?, _ answer: Participant.Answer, as address: String
    ) throws(EventError) -> EventSeries {
        let occurrence = try current(occurrence, in: series, scope: .this)
        let attendee = Participant(address: address, answer: answer)
        var answered = series

        let concerned: [Event]
        if let occurrence, series.repeats {
            let index = indexOfOverride(for: occurrence, addingTo: &answered)
            answered.overrides[index].recordAnswer(of: attendee, at: now)
            concerned = [answered.overrides[index]]
        } else {
            answered.main?.recordAnswer(of: attendee, at: now)
            for index in answered.overrides.indices {
                answered.overrides[index].recordAnswer(of: attendee, at: now)
            }
            concerned = answered.events
        }

        let isInvited = concerned.flatMap(\.attendees).contains { $0.addressKey == attendee.addressKey }
        guard isInvited else { throw notInvited(address, to: series, at: occurrence) }
        return answered
    }

    /// Where the occurrence's own override is. One that has none gains one.
    private func indexOfOverride(for occurrence: Occurrence, addingTo series: inout EventSeries) -> Int {
        let draft = SeriesDraft(series, viewer: zone)
        let key = draft.key(of: occurrence)
        if let index = series.overrides.firstIndex(where: { draft.key(of: $0) == key }) {
            return index
        }

        series.overrides.append(draft.standalone(occurrence))
        return series.overrides.count - 1
    }

    private func notInvited(_ address: String, to series: EventSeries, at occurrence: Occurrence?) -> EventError {
        let attendees = (occurrence?.event ?? series.firstEvent)?.attendees ?? []

        var remedy = "it has no attendees"
        if !attendees.isEmpty {
            remedy = "answer as " + attendees.prefix(5).map(\.email).listed("or")
        }
        return EventError(.notInvited, "\(address.quoted) is not invited to \(series.summary.quoted); \(remedy)")
    }
}

extension Event {
    fileprivate mutating func recordAnswer(of attendee: Participant, at now: Date) {
        let addressKey = attendee.addressKey
        for index in attendees.indices where attendees[index].addressKey == addressKey {
            guard attendees[index].answer != attendee.answer else { continue }
            attendees[index].answer = attendee.answer
            touch(at: now)
        }
    }
}
