"""The base of tests that share one Argo CD, each in a namespace of its own."""

import contextlib

from argocd import ArgoCD
from play import NAMESPACES
from support import HELM, Test


class ArgoCDTest(Test):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.cluster = ArgoCD(cls.enterClassContext(contextlib.ExitStack()))

    def setUp(self):
        super().setUp()
        self.env["PATH"] += f":{HELM[4].parent}"
        self.namespace = next(NAMESPACES)
