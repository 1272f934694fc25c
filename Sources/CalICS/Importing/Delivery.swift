import CalEvents

/// The components of an import that have one `UID` and go to one calendar.
struct ImportGroup: Sendable {
    let uid: String
    let calendar: String
    /// Indices into the batch's parts, in the order of reading.
    let parts: [Int]
    /// Changes whenever the text of the parts does, or what it means.
    let fingerprint: Int
    /// Whether the calendar lacks the `UID`.
    let isNew: Bool
    /// Whether the calendar has just this text already, so that it need not be read.
    let isKnown: Bool
    /// Whether the same components also go to another calendar, and are counted there.
    let isCopy: Bool
    /// Whether `default` has the `UID`, perhaps only for want of a better place.
    let isAlsoInDefault: Bool

    /// Whether nothing that is stored has to do with it.
    var needsNoMerge: Bool { isNew && !isAlsoInDefault }
}

extension ImportBatch {
    /// Where the parts that share a `UID` go, given the calendars that hold it.
    func deliveries(of group: Range<Int>, uid: String, holders: [Holder]) -> [ImportGroup] {
        let calendars = destinations(of: group, holders: holders)
        let isAlsoInDefault =
            holders.contains { $0.calendar == CalendarInfo.defaultName }
            && !calendars.contains(CalendarInfo.defaultName)

        return calendars.map { calendar in
            let parts = group.filter { part in
                guard let destination = namedCalendar(ofPart: part) else { return true }
                return destination == calendar
            }

            // A part that names no calendar goes to every calendar that holds its UID. Only the first counts it.
            let noneNamesACalendar = parts.allSatisfy { namedCalendar(ofPart: $0) == nil }
            let isCopy = noneNamesACalendar && calendar != calendars.first

            let holder = holders.first { $0.calendar == calendar }
            let fingerprint = fingerprint(of: parts)
            return ImportGroup(
                uid: uid, calendar: calendar, parts: parts, fingerprint: fingerprint,
                isNew: holder == nil, isKnown: holder?.fingerprint == fingerprint, isCopy: isCopy,
                isAlsoInDefault: isAlsoInDefault)
        }
    }

    /// The calendars that any part of a group goes to, in order.
    private func destinations(of group: Range<Int>, holders: [Holder]) -> [String] {
        var calendars = group.compactMap(namedCalendar(ofPart:))
        let hasPartWithNoCalendar = calendars.count < group.count
        if hasPartWithNoCalendar {
            calendars += holders.map(\.calendar)
        }

        switch calendars.count {
        case 0: return [CalendarInfo.defaultName]
        case 1: return calendars
        default: return Set(calendars).sorted()
        }
    }
}
