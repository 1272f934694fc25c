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

    private static func canOnlyBelongToCalendar(_ line: ContentLine) -> Bool {
        ["VERSION", "PRODID", "METHOD"].contains(line.name) || line.name.hasPrefix("X-WR-")
    }
}
