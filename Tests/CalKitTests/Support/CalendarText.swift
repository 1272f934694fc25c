/// A `VCALENDAR` around `parts`, which are lines or whole components. Its first part is on line 3.
func vcalendar(_ parts: String...) -> String {
    component("VCALENDAR", ["VERSION:2.0"] + parts) + "\r\n"
}

/// A `VEVENT` around `parts`.
func vevent(_ parts: String...) -> String {
    component("VEVENT", parts)
}

/// A component around `parts`, with CRLF between its lines.
func component(_ name: String, _ parts: [String]) -> String {
    let lines = ["BEGIN:\(name)"] + parts + ["END:\(name)"]
    return lines.joined(separator: "\r\n")
}

/// A `VTIMEZONE` that has one offset, such as `+0300`, for all time.
func fixedZone(_ name: String, offset: String) -> String {
    let standard = component("STANDARD", ["DTSTART:19700101T000000", "TZOFFSETFROM:\(offset)", "TZOFFSETTO:\(offset)"])
    return component("VTIMEZONE", ["TZID:\(name)", standard])
}
