import CalSupport

// Where a line's place does not tell whether it is a property or the rest of one, its first word does.
extension BidirectionalCollection<UInt8> {
    /// Whether it is the whole of a `BEGIN` or `END` line of a standard component, but for blanks around it.
    var isMarker: Bool {
        let line = trimmed
        guard line.count <= KnownNames.longestMarker else { return false }
        return KnownNames.markers.contains(String(utf8: line).asciiUppercased)
    }

    /// Whether it starts with the name of a standard or `X-` property, in the upper case that prose does not have.
    var startsWithKnownName: Bool {
        let name = prefix(while: \.isNameByte)
        guard let next = self[name.endIndex...].first, next == ":" || next == ";" else { return false }
        return name.starts(with: "X-".utf8) || KnownNames.properties.contains(String(utf8: name))
    }
}

private enum KnownNames {
    static let longestMarker: Int = "BEGIN:VCALENDAR".utf8.count

    static let markers: Set<String> = Set(
        ["VCALENDAR", "VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VALARM", "VTIMEZONE", "STANDARD", "DAYLIGHT"]
            .flatMap { ["BEGIN:" + $0, "END:" + $0] })

    static let properties: Set<String> = [
        "ACTION", "ATTACH", "ATTENDEE", "CALSCALE", "CATEGORIES", "CLASS", "COLOR", "COMMENT", "COMPLETED",
        "CONFERENCE", "CONTACT", "CREATED", "DESCRIPTION", "DTEND", "DTSTAMP", "DTSTART", "DUE", "DURATION", "EXDATE",
        "EXRULE", "GEO", "IMAGE", "LAST-MODIFIED", "LOCATION", "METHOD", "NAME", "ORGANIZER", "PERCENT-COMPLETE",
        "PRIORITY", "PRODID", "RDATE", "RECURRENCE-ID", "RELATED-TO", "REPEAT", "RESOURCES", "RRULE", "SEQUENCE",
        "STATUS", "SUMMARY", "TRANSP", "TRIGGER", "TZID", "TZNAME", "TZOFFSETFROM", "TZOFFSETTO", "TZURL", "UID", "URL",
        "VERSION",
    ]
}
