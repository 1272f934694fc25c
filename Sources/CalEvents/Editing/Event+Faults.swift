import CalDates

extension Event {
    /// What RFC 5545 forbids in the event's times and rules. Each is a cause and a remedy.
    ///
    /// A fault names the values behind it, so one that an event came with reads the same while those are left alone.
    package var faults: [String] {
        var faults = (rules + exclusionRules).flatMap { $0.faults(beside: start) }
        if let fault = start.fault(ofEnd: end) {
            faults.append(fault)
        }
        return faults + extraDates.compactMap { $0.start.fault(ofEnd: $0.end) }
    }

    /// Whether it has a `DTEND` that is its very start, which says no more than having none.
    package var endsAtItsStart: Bool {
        guard case .time(let end) = end else { return false }
        return end.instant(for: .utc) == start.instant(for: .utc)
    }
}

extension EventTime {
    fileprivate func fault(ofEnd end: EventEnd?) -> String? {
        switch end {
        case nil: nil
        case .time(let time): fault(ofEndAt: time)
        case .duration(let length): fault(ofLength: length)
        }
    }

    private func fault(ofEndAt end: EventTime) -> String? {
        let times = "the start, \(written), and the end, \(end.written),"
        guard isAllDay == end.isAllDay else { return "\(times) are a date and a time; make both dates, or both times" }
        guard (zone == nil) == (end.zone == nil) else { return "\(times) must both have a zone, or neither" }
        guard end.instant(for: .utc) < instant(for: .utc) else { return nil }
        return "the end, \(end.written), is before the start, \(written); give a later end"
    }

    private func fault(ofLength length: EventDuration) -> String? {
        if length.nominalSeconds < 0 {
            return "the length, -\(length), puts the end before the start; give a positive one"
        }
        guard isAllDay, !length.seconds.isMultiple(of: .day) else { return nil }
        return "an all-day event lasts whole days, not \(length); give the start a time, or the length in days"
    }

    private var written: String {
        guard !isAllDay else { return wallTime.day.description }
        return wallTime.description
    }
}
