/// Lengths of time in seconds.
extension Int {
    @inlinable package static var minute: Int { 60 }
    @inlinable package static var hour: Int { 3600 }
    @inlinable package static var day: Int { 86_400 }

    /// The seconds in so many hours, and then perhaps minutes and seconds.
    init(clockFields: [Int]) {
        self = 0
        for (count, unit) in zip(clockFields, [Int.hour, .minute, 1]) {
            self += count * unit
        }
    }
}
