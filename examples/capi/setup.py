from Cython.Build import cythonize
from setuptools import setup

setup(ext_modules=cythonize("coinloop.pyx"), py_modules=[])
