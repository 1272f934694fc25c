/// Puts a few numbers, signs and words together on the stack. Joining strings takes several times as long.
@usableFromInline
package struct ShortText {
    @usableFromInline let buffer: UnsafeMutableBufferPointer<UInt8>
    @usableFromInline var count: Int = 0

    @inlinable init(buffer: UnsafeMutableBufferPointer<UInt8>) {
        self.buffer = buffer
    }

    /// The text that `fill` puts together, of at most 128 bytes.
    @inlinable package static func make(_ fill: (inout ShortText) -> Void) -> String {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 128) { buffer in
            var text = ShortText(buffer: buffer)
            fill(&text)
            return String(utf8: UnsafeBufferPointer(rebasing: buffer[..<text.count]))
        }
    }

    @inlinable package mutating func put(_ sign: Unicode.Scalar) {
        guard count < buffer.count else { return }
        buffer[count] = UInt8(ascii: sign)
        count += 1
    }

    @inlinable package mutating func put(word: String) {
        var word = word
        word.withUTF8 { bytes in
            for byte in bytes where count < buffer.count {
                buffer[count] = byte
                count += 1
            }
        }
    }

    /// The digits, with zeros in front up to `width`.
    @inlinable package mutating func put(_ number: Int, paddedTo width: Int) {
        if number < 0 {
            put("-")
        }

        var digitCount = 1
        var rest = number.magnitude
        while rest >= 10 {
            digitCount += 1
            rest /= 10
        }

        let start = count
        count = min(start + max(digitCount, width), buffer.count)
        rest = number.magnitude
        for index in (start..<count).reversed() {
            buffer[index] = UInt8(ascii: "0") + UInt8(rest % 10)
            rest /= 10
        }
    }
}
