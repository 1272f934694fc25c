/// An `END` between components. If the lines above it have a start, they are an event's and not the calendar's.
enum LostBeginning {
    /// - Parameters:
    ///   - name: What the `END` names.
    ///   - line: The line of the `END`.
    ///   - settledProperties: How many properties of the last envelope are known to be its own.
    ///   - outline: The outline so far.
    static func repair(_ name: String, endingAt line: Int, settledProperties: inout Int, in outline: inout Outline) {
        let fault = "END:\(name) has no BEGIN:\(name)"
        let envelope = outline.envelopes.count - 1
        let orphans = outline.envelopes[envelope].properties[settledProperties...]
        guard orphans.contains(where: { $0.name == "DTSTART" }) else {
            return outline.log.add(.missingBegin, line, fault)
        }

        outline.log.add(.missingBegin, line, "\(fault), so it was skipped")
        outline.skippedCount += 1

        let kept = orphans.filter(canOnlyBelongToCalendar)
        outline.envelopes[envelope].properties.replaceSubrange(settledProperties..., with: kept)
        settledProperties += kept.count
    }

    /// Takes out of each calendar's own lines those of events that have neither a `BEGIN` nor an `END`.
    ///
    /// - Returns: Whether there were any.
    static func skipUnmarkedEvents(in outline: inout Outline) -> Bool {
        var hasSkipped = false
        for index in outline.envelopes.indices {
            let lines = outline.envelopes[index].properties
            guard lines.contains(where: { $0.name == "UID" || $0.name == "SUMMARY" }) else { continue }
            let starts = lines.filter { $0.name == "DTSTART" }
            guard !starts.isEmpty else { continue }

            for start in starts {
                outline.log.add(.missingBegin, start.number, "this event has no BEGIN:VEVENT, so it was skipped")
            }
            outline.skippedCount += starts.count
            outline.envelopes[index].properties = lines.filter(canOnlyBelongToCalendar)
            hasSkipped = true
        }
        return hasSkipped
    }

    private static func canOnlyBelongToCalendar(_ line: ContentLine) -> Bool {
        ["VERSION", "PRODID", "METHOD", "CALSCALE", "NAME"].contains(line.name) || line.name.hasPrefix("X-WR-")
    }
}
