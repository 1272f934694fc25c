/// Bytes that are lent for the length of a call. Lines are read through these, so that no `String` is made in vain.
typealias ByteView = UnsafeBufferPointer<UInt8>

extension UnsafeBufferPointer<UInt8> {
    /// A part of the bytes, indexed from 0.
    func view(_ range: some RangeExpression<Int>) -> ByteView {
        ByteView(rebasing: self[range])
    }
}

extension String {
    /// Lends the UTF-8, which is several times faster to walk than the `utf8` view.
    @inline(__always)
    func withBytes<Result>(_ body: (ByteView) -> Result) -> Result {
        var text = self
        return text.withUTF8(body)
    }
}
