/// An archive or a mail that cannot be unpacked.
package struct ContainerError: Error {
    /// The cause and the remedy.
    package let message: String
}
