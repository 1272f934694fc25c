import CalDates
import CalEvents
import CalSupport
import Foundation

extension Outline {
    /// The outline of a calendar, or of the yearly events that the birthdays and anniversaries in vCards become.
    init(ofCalendarOrContacts input: ICSInput) throws(ICSError) {
        var log = WarningLog(file: input.name)
        // Only the start is decoded to tell the two apart, since a calendar can be large.
        let start = String(utf8: input.bytes.prefix(256).filter(\.isLetter)).asciiUppercased
        guard start.hasPrefix("BEGINVCARD"),
            let cards = try ContactCard.cards(
                in: TextFile(name: input.name, bytes: input.bytes, encoding: input.encoding), log: &log)
        else {
            try self.init(input)
            return
        }

        var calendar = Component(
            name: "VCALENDAR",
            properties: [ContentLine("VERSION", value: "2.0"), ContentLine("X-WR-CALNAME", text: "Birthdays")])
        let isCutOff = !log.warnings.isEmpty
        calendar.children = cards.flatMap { $0.events(log: &log) }
        try self.init(of: TextFile(name: input.name, bytes: calendar.text))
        self.log = log
        skippedCount = log.warnings.count - (isCutOff ? 1 : 0)
        cutOffLine = isCutOff ? log.warnings[0].line : nil
    }
}

extension ContactCard {
    /// Where no year is known, the series starts in this one, which has a 29 February.
    private static let defaultYear = 1972

    private var name: String {
        func parts(of name: String) -> [String] {
            (self[name]?.value ?? "").components(separatedBy: ";").map(\.unescaped.trimmed)
        }

        // N has the family name first.
        let names: [String?] = [
            self["FN"]?.text.trimmed, parts(of: "N").prefix(2).reversed().joined(separator: " ").trimmed,
            parts(of: "ORG").first,
        ]
        return names.compactMap(\.self).first { !$0.isEmpty } ?? "Someone"
    }

    fileprivate func events(log: inout WarningLog) -> [Component] {
        let labelled = Set(
            lines.filter { $0.line.name == "X-ABLABEL" && $0.line.value.lowercased().contains("anniversary") }.map(
                \.group))
        let anniversary = lines.first {
            $0.line.name.hasSuffix("ANNIVERSARY") || ($0.line.name == "X-ABDATE" && labelled.contains($0.group))
        }

        return [("birthday", self["BDAY"]), ("anniversary", anniversary?.line)].compactMap { occasion, line in
            guard let line, !line.value.trimmed.isEmpty else { return nil }
            guard let (day, hasYear) = Self.date(in: line) else {
                let fault = "\(line.value.quoted) in \(line.name) is no day; write it like 1987-04-15 or --04-15"
                log.add(.unreadableStart, line.number, "\(fault). The \(occasion) of \(name.quoted) was skipped")
                return nil
            }
            return event(occasion, on: day, hasYear: hasYear)
        }
    }

    private func event(_ occasion: String, on day: Day, hasYear: Bool) -> Component {
        // Without a UID, the date tells namesakes apart.
        var hash = StableHash()
        hash.add(self["UID"].flatMap { $0.value.trimmed.isEmpty ? nil : $0.value.trimmed } ?? "\(name) \(day)")

        let isLeapDay = day.components.month == 2 && day.components.day == 29
        var event = Component(name: "VEVENT")
        event.properties = [
            ContentLine("UID", text: "\(occasion)-\(hash.code(length: 12))@calkit.invalid"),
            ContentLine("DTSTAMP", date: Date(timeIntervalSince1970: 0)),
            ContentLine("DTSTART", time: .allDay(day)),
            ContentLine("RRULE", value: isLeapDay ? "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=-1" : "FREQ=YEARLY"),
            ContentLine("SUMMARY", text: "\(name)'s \(occasion)"),
        ]
        event.properties += hasYear ? [ContentLine(Occurrence.firstYearProperty, integer: day.year)] : []
        return event
    }

    /// `1987-04-15`, `19870415`, `--0415` or `--04-15`, perhaps with a time after it.
    private static func date(in line: ContentLine) -> (day: Day, hasYear: Bool)? {
        let pattern = /(?:(\d{4})-?|--)(\d\d)-?(\d\d)(?:[T ].*)?/.asciiOnlyDigits()
        guard let match = line.value.trimmed.wholeMatch(of: pattern), let month = Int(match.2),
            let number = Int(match.3)
        else { return nil }

        // Apple writes 1604 for a year that it does not know, and others write 0000 or 0001.
        let omitted = [0, 1, 1604, line["X-APPLE-OMIT-YEAR"].flatMap { Int($0) }]
        let year = match.1.flatMap { Int($0) }.flatMap { omitted.contains($0) ? nil : $0 }
        return Day(year: year ?? defaultYear, month: month, day: number).map { ($0, year != nil) }
    }
}
