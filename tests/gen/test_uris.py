"""The examples of RFC 3986, section 5.4, and the bases that urljoin gets wrong."""

import unittest

from ferrule_gen.front.uris import join

BASE = "http://a/b/c/d;p?q"
NORMAL = """
    g:h g:h   g http://a/b/c/g   ./g http://a/b/c/g   g/ http://a/b/c/g/   /g http://a/g   //g http://g
    ?y http://a/b/c/d;p?y   g?y http://a/b/c/g?y   #s http://a/b/c/d;p?q#s   g#s http://a/b/c/g#s
    g?y#s http://a/b/c/g?y#s   ;x http://a/b/c/;x   g;x http://a/b/c/g;x   g;x?y#s http://a/b/c/g;x?y#s
    . http://a/b/c/   ./ http://a/b/c/   .. http://a/b/   ../ http://a/b/   ../g http://a/b/g
    ../.. http://a/   ../../ http://a/   ../../g http://a/g
"""
ABNORMAL = """
    ../../../g http://a/g   ../../../../g http://a/g   /./g http://a/g   /../g http://a/g
    g. http://a/b/c/g.   .g http://a/b/c/.g   g.. http://a/b/c/g..   ..g http://a/b/c/..g
    ./../g http://a/b/g   ./g/. http://a/b/c/g/   g/./h http://a/b/c/g/h   g/../h http://a/b/c/h
    g;x=1/./y http://a/b/c/g;x=1/y   g;x=1/../y http://a/b/c/y
    g?y/./x http://a/b/c/g?y/./x   g?y/../x http://a/b/c/g?y/../x
    g#s/./x http://a/b/c/g#s/./x   g#s/../x http://a/b/c/g#s/../x   http:g http:g
"""


class Joining(unittest.TestCase):
    def test_the_examples_of_the_rfc(self):
        words = (NORMAL + ABNORMAL).split()
        expected = dict(zip(words[::2], words[1::2], strict=True)) | {"": BASE}
        self.assertEqual(len(expected), 42)
        self.assertEqual({reference: join(BASE, reference) for reference in expected}, expected)

    def test_what_urljoin_gets_wrong(self):
        self.assertEqual(join(BASE, "http://x/a/../y"), "http://x/y")
        self.assertEqual(join("http://a/b//c/d", "e"), "http://a/b//c/e")
        self.assertEqual(join("tag:example.com,2020:a/b", "c"), "tag:example.com,2020:a/c")
        self.assertEqual(join("urn:a:b", "#c"), "urn:a:b#c")
        self.assertEqual(join("app://host", "c"), "app://host/c")
